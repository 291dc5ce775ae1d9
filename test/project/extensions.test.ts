// The built-in extensions.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { parseExtension } from "../../src/parse/extension.js";
import { BUILT_IN, BUILT_IN_TOOLS } from "../../src/project/extensions.js";
import { PROJECT, Repo } from "../support/repo.js";

const project = new Repo(PROJECT);

test("the list of built-in extensions names exactly the manifests in templates/extensions", () => {
  const manifests = readdirSync(project.path("templates/extensions"));
  expect(manifests.sort()).toEqual(BUILT_IN.map((name) => `${name}.yaml`).sort());
});

test.each(BUILT_IN_TOOLS)("%s has a valid manifest, and is in the starter's configuration and the manual", (name) => {
  const path = `templates/extensions/${name}.yaml`;
  expect(parseExtension(name, { path, text: project.read(path), diagnostics: [] })).toHaveProperty("outputs");
  const names = (file, text) => project.read(file).includes(text);
  expect(names("templates/starter/config.yaml", `\n  ${name}:`), "Add it to the starter's tools").toBe(true);
  expect(names("docs/agent-tools.md", `| \`${name}\` |`), "Add it to the table in docs/agent-tools.md").toBe(true);
});
