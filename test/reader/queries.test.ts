// `docs search`, `docs stats` and `docs graph`.
import { beforeAll, expect, test } from "vitest";
import { readDataScript } from "../../src/model/data-script.js";
import { createSearch } from "../../src/search/query.js";
import { exampleRepo, repoWith } from "../support/repo.js";
import { buildSite, contract } from "../support/site.js";

let repo = null;
beforeAll(() => {
  repo = exampleRepo();
});

test("search ranks as the built site does, and names the source", async () => {
  const { site } = buildSite(repo);
  const search = createSearch(async (path) => readDataScript(site.read(path)));
  for (const query of ["retyr", "type:rule bound", "task_03"]) {
    const { hits } = repo.docs("search", "--json", ...query.split(" ")).json();
    expect(hits.length).toBeGreaterThan(0);
    expect(hits).toMatchObject((await search(query, 10)).hits);
  }
  expect(repo.docs("search", "Glossary", "--limit", "1").stdout).toMatch(/^Glossary\n {2}docs\/glossary.md\n/);
  expect(repo.docs("search", "qqqqq")).toMatchObject({ status: 0, stdout: 'Nothing matches "qqqqq".\n' });
});

test("stats lists what is broken, outdated, orphaned and without an owner", () => {
  const stats = repoWith({
    "README.md": "[old](old.md) [new](new.md) [gone](gone.md)",
    "old.md": "---\nid: old\ntype: spec\n---\n",
    "new.md": "---\ntype: spec\nrelations: [{ type: supersedes, target: old }]\n---\nIt replaces [[old]].",
    "alone.md": "[home](README.md)",
  }).docs("stats", "--json");
  expect(stats.json()).toMatchObject({
    counts: { type: { spec: 2, none: 2 } },
    broken: [{ file: "README.md", code: "link-broken" }],
    outdated: [{ from: "README.md", to: "old.md" }],
    orphans: ["alone.md"],
    ownerless: ["new.md"],
  });
});

test.each([
  [[], "document", 23],
  [["--domain", "Reliability"], "document", 6],
  [["--tasks"], "task", 6],
  [["--tasks", "--all"], "task", 8],
  [["task_08"], "task", 8],
])("graph %j draws %ss", (args, of, drawn) => {
  expect(repo.docs("graph", "--json", ...args).json()).toMatchObject({ of, drawn });
  expect(repo.read(`.ai/_reports/${of}-graph.svg`)).toBe(repo.docs("graph", "--stdout", ...args).stdout);
});

test("graph draws a cycle, keeps titles as text, and overwrites only its own file", () => {
  const cyclic = repoWith({
    ".ai/tasks/queue/a/task.yaml": "id: a\ntitle: <script>\nrisk: low\ndepends_on: [b, a]",
    ".ai/tasks/queue/b/task.yaml": contract("b", "depends_on: a"),
    "logo.svg": "<svg/>",
  });
  const { stdout } = cyclic.docs("graph", "--tasks", "--stdout");
  expect(stdout.match(/data-ends/g)).toHaveLength(2);
  expect(stdout).not.toMatch(/<script|NaN/);
  expect(cyclic.docs("graph", "--out", "logo.svg").status).toBe(2);
  expect(cyclic.read("logo.svg")).toBe("<svg/>");
  expect(repo.docs("graph", "architecure")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"architecture"'),
  });
});
