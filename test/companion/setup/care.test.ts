// Skills, the layers of the configuration, and the doctor.
import { chmodSync, mkdirSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { newTask, ok, taskPath } from "../../support/plane.js";
import { repoWith, snapshot } from "../../support/repo.js";
import { differences } from "../../support/site.js";
import { CONFIG, everyTool, rule } from "../../support/synced-plane.js";

test("a skill comes from git or a folder, and local edits outlast an update and its removal", () => {
  const library = repoWith({
    "skills/pdf/SKILL.md": rule("description: PDFs"),
    "skills/pdf/run.sh": "1",
    "skills/pdf/old.txt": "",
    "house/rules/tabs.md": "# Tabs",
    secret: "x",
  });
  chmodSync(library.path("skills/pdf/run.sh"), 0o755);
  symlinkSync("../../secret", library.path("skills/pdf/link"));
  const repo = everyTool();
  ok(repo, "skills", "add", "pdf", "house", "--from", pathToFileURL(library.commit().root).href);
  ok(repo, "sync");
  expect(repo.read("AGENTS.md")).toContain("## Tabs");
  expect([statSync(repo.path(".claude/skills/pdf/run.sh")).mode & 0o100, repo.has(".ai/skills/pdf/link")]).toEqual([
    0o100,
    false,
  ]);

  repo.edit(".ai/skills/pdf/SKILL.md", "careful", "bold");
  library.write({
    "skills/pdf/SKILL.md": rule("description: New"),
    "skills/pdf/run.sh": "2",
    "skills/pdf/old.txt": null,
  });
  ok(repo, "skills", "add", "pdf", "--from", library.root);
  expect(snapshot(repo.path(".ai/skills/pdf"))).toEqual({ "SKILL.md": expect.stringContaining("bold"), "run.sh": "2" });
  expect(ok(repo, "skills", "list").stdout).toMatch(
    /house {2}added from file:.*#\w{40}\npdf {2}added, with 1 file edited here\nsql {2}the project's own/,
  );
  expect([
    repo.ai("skills", "add", "pfd", "--from", library.root).status,
    repo.ai("skills", "remove", "sql").status,
  ]).toEqual([2, 1]);
  ok(repo, "skills", "remove", "pdf", "house");
  expect(Object.keys(snapshot(repo.path(".ai/skills"))).filter((path) => !path.startsWith("sql"))).toEqual([
    "pdf/SKILL.md",
  ]);
});

test("flags outrank the overlay, the project, the machine and the defaults, in that order", () => {
  const repo = repoWith({
    ".ai/.local/config.yaml": "name: Local\ndocs: { title: Local, accent: '#111', url: 'https://example.com' }",
    [CONFIG]: "name: Project\ndocs:\n  title: Project\n  accent: '#222'",
    ".ai/env/ci.yaml": "name: Overlay\ndocs: { title: Overlay }",
  });
  const flags = ["--env", "ci", "--set", "docs.title=A: flag"];
  const values = Object.fromEntries(
    ok(repo, "config", "--json", ...flags)
      .json()
      .values.map(({ key, value, origin }) => [key, `${value} ${origin}`]),
  );
  expect(values).toMatchObject({
    "docs.title": "A: flag --set",
    name: "Overlay .ai/env/ci.yaml:1",
    "docs.accent": "#222 .ai/config.yaml:4",
    "docs.url": "https://example.com .ai/.local/config.yaml:2",
    "gate.timeout_seconds": "1800 default",
  });
  repo.docs(...flags, "build");
  expect(repo.read(".ai/_site/index.html")).toContain("<title>A: flag</title>");
});

test.each([
  [{ [CONFIG]: "risk_gate: {}" }, [], /"risk_gates"/],
  [{ [CONFIG]: "defaults: { auto_dispach: true }" }, [], /"auto_dispatch"/],
  [{ [CONFIG]: "tools: { claude: { famly: x } }" }, [], /"family"/],
  [{ ".ai/.local/config.yaml": "gate: { allow_untasked: true }" }, [], /Only the project/],
  [{ ".ai/env/a.yaml": "risk_gates: { high: { requires: [] } }" }, ["--env", "a"], /Only the project/],
  [{}, ["--set", "tools.claude.family=other"], /Only the project/],
  [{}, ["--env", "none"], /no overlay/],
])("%j with %j is refused", (files, flags, message) => {
  expect(repoWith({ [CONFIG]: "", ...files }).ai("tasks", ...flags)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("the doctor names each fault with its fix, and changes nothing", () => {
  const repo = everyTool()
    .edit(CONFIG, "hooks: true", "hooks: true\n  hook_command: ai hook")
    .write({ "package.json": '{ "name": "shop" }' });
  const unwell = () =>
    repo
      .ai("doctor", "--json")
      .json()
      .findings.filter(({ status }) => status !== "ok")
      .map(({ check, status, fix }) => `${check} ${status} ${fix}`);
  expect(ok(repo, "doctor").stdout).toMatch(/Shared: the plane is committed.*shop/s);
  expect(unwell()).toEqual([]);
  newTask(repo, "t1", "low");
  ok(repo, "audit-framework");
  mkdirSync(repo.path(".ai/.local/plane.lock"));
  utimesSync(repo.path(".ai/.local/plane.lock"), 1, 1);
  repo.write({ "AGENTS.md": "Edited" }).edit(taskPath(repo, "t1", "events.jsonl"), "created", "archived");
  const before = snapshot(repo.root);
  expect(unwell()).toEqual([
    "manifest warn ai sync --import",
    expect.stringMatching(/^locks warn/),
    expect.stringMatching(/^logs fail Restore/),
  ]);
  expect([
    repo.ai("doctor").status,
    repo.ai("audit-framework").status,
    differences(before, snapshot(repo.root)),
  ]).toEqual([1, 1, []]);
  repo.write({ [CONFIG]: "nme: x" });
  expect(unwell()[0]).toMatch(/^configuration fail/);
});
