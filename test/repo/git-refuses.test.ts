// Only git knows which files are private, so nothing carries on where git cannot read the repository.
import { expect, test } from "vitest";
import { newFolder, repoWith, snapshot } from "../support/repo.js";
import { buildSite, pagesOf } from "../support/site.js";
import { started } from "../support/task-stages.js";

const COMMANDS = [
  "docs build",
  "docs lint",
  "docs export t1",
  "docs search wait",
  "docs stats",
  "init",
  "sync",
  "context src/retry/wait.js",
  "mv README.md other.md",
  "merge",
  "merge t1",
  "verify t1",
  "task done t1",
  "doctor",
];

const FAULTS = {
  "dubious ownership": (repo) => repo.with({ GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" }),
  "bad config line": (repo) => repo.write({ ".git/config": "[core" }),
  "index file smaller than expected": (repo) => repo.write({ ".git/index": "damaged" }),
  "not a git repository: /": (repo) => repo.write({ ".git": null }).write({ ".git": `gitdir: ${newFolder()}/gone` }),
  "not a git repository (or any": (repo) => repo.write({ ".git/HEAD": null }),
};

const sources = (repo) => Object.entries(snapshot(repo.root)).filter(([path]) => !path.startsWith(".ai/.local/"));

test.each(Object.keys(FAULTS))('where git says "%s", commands say so and change nothing', (message) => {
  const repo = FAULTS[message](started().write({ "README.md": "# Front" }));
  const before = sources(repo);
  for (const line of COMMANDS)
    expect
      .soft(repo.ai(...line.split(" ")), line)
      .toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(sources(repo)).toEqual(before);
});

test("a product that git cannot read stops the build", () => {
  const repo = repoWith({ ".ai/config.yaml": "version: 1" }).commit();
  repo.write({ "projects/shop/.git": "gitdir: ../gone", "projects/shop/a.md": "# A" });
  expect(repo.docs("build")).toMatchObject({ status: 2, stderr: expect.stringContaining("not a git repository") });
});

test("without the git program, a repository is not built and a plain folder is", () => {
  const repo = repoWith({ "a.md": "# A" }).with({ PATH: newFolder() });
  expect(pagesOf(buildSite(repo))).toEqual(["pages/a.html"]);
  repo.with({ PATH: process.env.PATH }).commit();
  expect(repo.docs("build")).toMatchObject({ status: 2, stderr: expect.stringContaining("Install git") });
});

test("where git lists no file, none is published", () => {
  const repo = repoWith({}).commit();
  repo.write({ ".git/info/exclude": "*.md", "private.md": "# Private" });
  expect(pagesOf(buildSite(repo))).toEqual([]);
});
