// The tutorial's commands, run as they are written. CASEFILE_BIN names the folder of an installed `docs` and `ai`.
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { commandPath, ENV, newFolder, PROJECT, Repo } from "../support/repo.js";
import { textOf } from "../support/site.js";

test("the tutorial ends in a report that is ready to merge", () => {
  const bin = process.env.CASEFILE_BIN ?? newFolder();
  if (!process.env.CASEFILE_BIN) for (const name of ["docs", "ai"]) symlinkSync(commandPath(name), join(bin, name));
  const blocks = [...readFileSync(join(PROJECT, "docs/tutorial.md"), "utf8").matchAll(/^```sh\n(.*?)^```/gms)];
  const home = new Repo().with({ PATH: bin + delimiter + ENV.PATH });
  const { status, output } = home.run("sh", ["-ec", blocks.map(([, lines]) => lines).join("")]);
  expect(status, output).toBe(0);
  expect(output).toContain("Out of scope, and no task accounts for it: notes.txt");
  expect(textOf(home.read("stranger.html"))).toMatch(/Ready to merge.*A name of spaces is not empty/);
  expect(home.has("greeter/.ai/_site/index.html")).toBe(true);
});
