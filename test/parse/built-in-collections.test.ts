// The collections that need no configuration, each on made-up files of its kind.
import { describe, expect, test } from "vitest";
import { excerptUnder } from "../../src/parse/collections/excerpt.js";
import { isUntyped } from "../../src/validate/adoption.js";
import { assessHealth } from "../../src/validate/health.js";
import { progressOf, workInProgress } from "../../src/validate/work-in-progress.js";
import { repoWith } from "../support/repo.js";
import { buildSite, deadLinks, textOf } from "../support/site.js";
import { emptyFiles, modelOf } from "../validate/in-memory.js";

const front = (yaml, body = "") => `---\n${yaml}\n---\n${body}`;
const boxes = (done, open) => "- [x] done\n".repeat(done) + "- [ ] open\n".repeat(open);

async function read(files) {
  const model = await modelOf(files);
  return {
    model,
    at: (path) => model.byPath.get(path),
    types: model.documents.map(({ type }) => type),
    edges: model.edges.filter(({ inferred }) => !inferred).map(({ from, type, to }) => `${from} ${type} ${to}`),
    found: model.diagnostics.map(({ severity, code, line, column }) => `${severity} ${code} ${line}:${column}`),
    inProgress: workInProgress(model).map(({ title }) => title),
  };
}

const OPENSPEC = {
  "openspec/specs/port/fees/spec.md": "# Fees",
  "openspec/changes/add-tides/proposal.md": "## Why\n\nShips run aground.",
  "openspec/changes/add-tides/design.md": "# Technical Design",
  "openspec/changes/add-tides/tasks.md": `${boxes(1, 1)}  - [X] nested\n\n\`\`\`\n${boxes(2, 2)}\`\`\`\n<!--\n${boxes(1, 0)}-->`,
  "openspec/changes/add-tides/specs/port/fees/spec.md": "## MODIFIED Requirements",
  "openspec/changes/add-tides/specs/tides/spec.md": "## ADDED Requirements",
  "openspec/changes/archive/2026-02-03-add-fees/proposal.md": "# Change: Charge by length",
  "openspec/changes/archive/2026-02-03-add-fees/tasks.md": boxes(0, 1),
};

describe("OpenSpec", () => {
  test("a change has its status from its folder, its progress from its tasks, and amends its specs", async () => {
    const { model, at, edges, found, inProgress } = await read(OPENSPEC);
    const change = "openspec/changes/add-tides";
    expect(at(`${change}/proposal.md`)).toMatchObject({ type: "change", status: "active", title: "Add tides" });
    expect(at(`${change}/design.md`)).toMatchObject({ title: "Add tides: design", label: "Design" });
    expect(progressOf(model, at(`${change}/proposal.md`))).toEqual({ done: 2, total: 3 });
    expect(at("openspec/changes/archive/2026-02-03-add-fees/proposal.md")).toMatchObject({
      status: "archived",
      date: "2026-02-03",
      title: "Charge by length",
    });
    expect(edges.filter((edge) => edge.startsWith(change)).map((edge) => edge.replaceAll(`${change}/`, ""))).toEqual([
      "design.md part_of proposal.md",
      "specs/port/fees/spec.md part_of proposal.md",
      "proposal.md amends openspec/specs/port/fees/spec.md",
      "specs/tides/spec.md part_of proposal.md",
      "tasks.md part_of proposal.md",
    ]);
    expect([found, inProgress, assessHealth(model).ownerless]).toEqual([[], ["Add tides"], []]);
  });

  test("the furthest on come first, and a change needs no proposal", async () => {
    const changes = { full: boxes(2, 0), half: boxes(1, 1), most: boxes(3, 1), none: "" };
    const files = Object.entries(changes).map(([name, tasks]) => [`openspec/changes/${name}/tasks.md`, tasks]);
    expect((await read(Object.fromEntries(files))).inProgress).toEqual(["Most", "Half", "None", "Full"]);
  });
});

test("a spec-kit feature is in progress until its tasks are ticked", async () => {
  const spec = (name) => `# Feature Specification: ${name}\n\n**Created**: 2026-03-04  \n**Status**: Draft`;
  const { at, edges, inProgress } = await read({
    ".specify/init-options.json": "",
    "specs/001-berths/spec.md": spec("Berths"),
    "specs/001-berths/plan.md": "# Plan\n\n**Branch**: `001-berths` | **Date**: 2026-03-05 | **Spec**: none",
    "specs/001-berths/tasks.md": boxes(2, 0),
    "specs/002-cranes/spec.md": spec("Cranes"),
  });
  expect(at("specs/001-berths/spec.md")).toMatchObject({ title: "Berths", status: "draft", date: "2026-03-04" });
  expect(at("specs/001-berths/plan.md")).toMatchObject({ type: "plan", date: "2026-03-05" });
  expect(edges).toEqual([
    "specs/001-berths/plan.md implements specs/001-berths/spec.md",
    "specs/001-berths/tasks.md part_of specs/001-berths/spec.md",
  ]);
  expect(inProgress).toEqual(["Cranes"]);
});

describe("decisions", () => {
  test.each([
    ["Date: 2026-01-02\n\n## Status\n\nAmended by [3](0003-c.md)\n\nAccepted", "accepted"],
    ["* Status: Accepted <!-- optional -->\n* Date: 2026-01-02", "accepted"],
    ["**Status:** ✅ **Accepted** on 2026-01-02", "accepted"],
    ["Deciders: Ann\r\nSTATUS : In review (until May)", "in review"],
    ["| Field | Value |\n| - | - |\n| **Status** | Rejected |", "rejected"],
    ["| Status | Date |\n| - | - |\n| Proposed | 2026-01-02 |", "proposed"],
    ["## Context\n\nNone.\n\n## Status: deprecated", "deprecated"],
    ["## Status\n\n~~Accepted~~ Withdrawn", "withdrawn"],
    ["## Status\n\nThis decision was accepted by the whole team.", "accepted"],
    ["## Status\n\nNot accepted", "not accepted"],
    ["- Status: [proposed | accepted]", undefined],
    ["```\nStatus: accepted\n```\n\n## Context\n\nStatus: failed", undefined],
  ])("the status of %j is %s", async (text, status) => {
    expect((await read({ "adr/0001-a.md": `# A\n\n${text}` })).at("adr/0001-a.md").status).toBe(status);
  });

  test.each([
    ["## Status\n\nSuperceded by [2. B](0002-b.md)", ["2 supersedes 1"]],
    [
      "## Status\n\nAccepted\n\nAmends [B](./0002-b.md#why) and ADR-003, see [D](0004-d.md)",
      ["1 amends 2", "1 amends 3"],
    ],
    ["- Status: accepted (supersedes ADR 2 on 3 May)", ["1 supersedes 2"]],
    ["## Context\n\n## Links\n\n- Refined by [B](0002-b.md)", ["2 amends 1"]],
    ["| | |\n| - | - |\n| Supersedes | 0002, 0003 |", ["1 supersedes 2", "1 supersedes 3"]],
    ["## Status\n\nRejected\n\nSupersedes ADR-2", ["1 proposes_to_supersede 2"]],
    ["## Status\n\nPartially superseded by ADR-2", ["2 amends 1"]],
    ["## Status\n\nThis ADR in part supersedes [B](0002-b.md).", ["1 amends 2"]],
    ["## Status\n\nNot superseded by ADR-2, though 3 supersedes 4.\n\nSupersedes: 2026-01-02", []],
    ["## Context\n\nReplaces [B](0002-b.md)", []],
  ])("%j gives %j", async (text, wanted) => {
    const others = { ...emptyFiles("adr/0003-c.md", "adr/0004-d.md"), "adr/0002-b.md": "# Why" };
    const { edges, found } = await read({ ...others, "adr/0001-a.md": `# A\n\n${text}` });
    expect([edges.map((edge) => edge.replace(/adr\/000(\d)\S+/g, "$1")), found]).toEqual([wanted, []]);
  });

  test("a number counts within its folder, and a relation that both ends state is one edge", async () => {
    const { at, edges, found } = await read({
      "a/decisions/0001-old.md": front("status: superseded by ADR-0002"),
      "a/decisions/0002-new.md": front("supersedes: 1"),
      "b/decisions/0001-old.md": "# Old\n\n## Status\n\nAccepted\n\nSuperseded by ADR-0002",
    });
    expect(edges).toEqual(["a/decisions/0002-new.md supersedes a/decisions/0001-old.md"]);
    expect(found).toEqual(["warning relation-dangling 7:15"]);
    expect(["a", "b"].map((top) => at(`${top}/decisions/0001-old.md`).status)).toEqual(["superseded", "superseded"]);
  });

  test("words that only lead in to code are no summary", () => {
    const sections = [
      { heading: "A", text: "StatusAccepted\n" },
      { heading: "Context", text: "Ships wait.\n" },
      { heading: "Decision", text: "We do this:\n" },
    ];
    expect(excerptUnder(["Decision", "Context"], sections)).toBe("Ships wait.");
  });

  test("a page is read as it is shown, with what it imports hidden and what it includes", async () => {
    const { at, found } = await read({
      "casefile.yaml": "docs: { roots: [{ path: book, generator: mdbook }] }",
      "adr/0001-a.mdx": 'import Note from "./note";\n\n# A\n\n<Note />\n\nStatus: Accepted',
      "book/adr/0001-b.md": "# B\n\n{{#include fields.txt}}\n\nAmends ADR-9",
      "book/adr/fields.txt": "Status: Proposed\n\nDate: 2026-01-02\n",
    });
    expect(["adr/0001-a.mdx", "book/adr/0001-b.md"].map((path) => at(path).status)).toEqual(["accepted", "proposed"]);
    expect(found).toEqual(["warning relation-dangling 5:8"]);
  });

  test("a number that two decisions have is not guessed at", async () => {
    const { edges, model } = await read({ ...emptyFiles("adr/1-a.md", "adr/1-b.md"), "adr/2-c.md": "Amends ADR-1" });
    expect([edges, model.diagnostics[0].message]).toEqual([[], expect.stringContaining("adr/1-a.md, adr/1-b.md")]);
  });

  test("templates, indexes and notes are no decisions", async () => {
    const { model, found } = await read({
      ...emptyFiles("adr/0007-email-template.md", "adr/process.md", "why/0001-a.md", "log/20260102-b.md"),
      "adr/0000-template.md": "Status: accepted",
      "adr/adr-template.md": "Status: superseded by [next](next.md)",
      "adr/index.md": "Status: accepted\n\n[gone](gone.md)",
      "adr/use-queues.md": "Status: accepted",
      ".adr-dir": "why\n",
      ".log4brains.yml": "project:\n  adrFolder: ./log\n",
    });
    const decisions = model.documents.filter(({ type }) => type === "decision").map(({ path }) => path);
    expect(decisions).toEqual([
      "adr/0007-email-template.md",
      "adr/use-queues.md",
      "log/20260102-b.md",
      "why/0001-a.md",
    ]);
    expect(found).toEqual(["warning link-broken 1:23", "error link-broken 3:1"]);
  });
});

describe("Backlog.md", () => {
  const task = (id, more = "") => front(`id: ${id}\ntitle: ${id}\n${more}`, boxes(1, 2));

  test("tasks name each other with the old prefix or none, and a live one comes before an archived one", async () => {
    const { at, edges, found, inProgress } = await read({
      "backlog/config.yml": "statuses: [Offen, Läuft, Fertig]",
      "backlog/archive/tasks/sea-7 - A.md": task("SEA-7", "status: Läuft"),
      "backlog/drafts/draft-9 - D.md": task("DRAFT-9"),
      "backlog/tasks/sea-7 - B.md": task("SEA-7", "status: Fertig\nassignee: @ann"),
      "backlog/tasks/sea-7.1 - C.md": task(
        "SEA-7.1",
        "dependencies: [task-9, sea-08]\nparent_task_id: '7'\nstatus: Läuft",
      ),
      "backlog/tasks/sea-8-E.md": task("SEA-8", "status: Offen\nassignee: ['@bo']\nlabels: [cli, web]"),
    });
    expect(edges.map((edge) => edge.replace(/backlog\/tasks\/sea-[\d.]+ ?- ?/g, ""))).toEqual([
      "C.md depends_on E.md",
      "C.md part_of B.md",
    ]);
    expect(found).toEqual(["warning frontmatter-invalid 5:11", "warning relation-dangling 4:16"]);
    expect(at("backlog/tasks/sea-8-E.md")).toMatchObject({ type: "work-item", owner: "@bo", tags: ["cli", "web"] });
    expect(inProgress).toEqual(["SEA-7.1"]);
  });

  test.each([
    ["other/backlog/tasks", []],
    ["backlog/archive/tasks", ["warning id-duplicate 2:5"]],
    ["backlog/completed", ["error id-duplicate 2:5"]],
    ["notes", ["error id-duplicate 2:5"]],
  ])("an id that is used again in %s gives %j", async (folder, wanted) => {
    const files = { "backlog/tasks/task-1 - A.md": task("task-1"), [`${folder}/task-1 - B.md`]: task("task-1") };
    expect((await read(files)).found).toEqual(wanted);
  });
});

describe("beside what a project has set up", () => {
  test("a folder's name is not enough", async () => {
    const paths = [
      "specs/001-a/spec.md",
      "specs/api.md",
      "backlog/tasks/idea-1.md",
      "openspec/notes.md",
      "decisions/a.md",
    ];
    expect((await read(emptyFiles(...paths))).types).toEqual(paths.map(() => undefined));
  });

  test("no file is brought in", async () => {
    const paths = emptyFiles("docs/a.md", "test/fixtures/adr/0001-a.md");
    expect((await read(paths)).types).toEqual([undefined]);
    const limited = { ...paths, "adr/0001-a.md": "", "casefile.yaml": "docs: { include: docs }" };
    expect((await read(limited)).types).toEqual([undefined]);
  });

  test("its own frontmatter and collections come first, and keep their errors", async () => {
    const own = "type: note\nstatus: Kept\nrelations: [{ type: informs, target: [0002-b.md, gone] }]";
    const { at, edges, found } = await read({
      "adr/0001-a.md": front(own, "Status: accepted\n\nSupersedes ADR-2"),
      "adr/0002-b.md": "",
      "adr/0003-c.md": "Status: accepted",
      "casefile.yaml":
        "docs: { collections: { include: adr/0003-c.md, type: memo }, sections: { note: A, decision: A } }",
    });
    expect(at("adr/0001-a.md")).toMatchObject({ type: "note", status: "kept" });
    expect(at("adr/0003-c.md")).toMatchObject({ type: "memo", status: undefined });
    expect(edges).toEqual(["adr/0001-a.md informs adr/0002-b.md"]);
    expect(found).toEqual(["error section-missing 1:1", "error relation-dangling 4:50", "warning section-missing 1:1"]);
  });

  test("its own collection for a backlog keeps its errors, and may read labels", async () => {
    const relations = { dependencies: { type: "depends_on", match: "task-{value}", target: "SEA-{value}" } };
    const collection = { include: "backlog", owner: "assignee", status: "**Stage**", date: "**Due**", relations };
    const { at, edges, found } = await read({
      "casefile.yaml": { docs: { collections: [collection] } },
      "backlog/tasks/a-1 - A.md": front("id: SEA-1\nassignee: [ann]", "Stage: On hold\nDue: 4 May 2026"),
      "backlog/tasks/a-2 - B.md": front("id: SEA-2\ndependencies: [task-1, task-3]"),
    });
    expect(at("backlog/tasks/a-1 - A.md")).toMatchObject({ owner: "ann", status: "on hold", date: "4 May 2026" });
    expect([edges.length, found]).toEqual([1, ["error relation-dangling 3:24"]]);
  });

  test("its rules decide the severity", async () => {
    const config = "docs: { lint: { rules: { relation-dangling: error } } }";
    const { found } = await read({ "adr/0001-a.md": "Amends ADR-9", "casefile.yaml": config });
    expect(found).toEqual(["error relation-dangling 1:8"]);
  });

  test("its baseline still holds a new decision", async () => {
    expect((await read({ "docs/adr/0001-a.md": "" })).model.documents.map(isUntyped)).toEqual([true]);
  });
});

test("the site shows progress, work in progress, drafts, a hero and the decision log", () => {
  const built = buildSite(
    repoWith({
      ...OPENSPEC,
      "README.md": "## Welcome",
      "docs/.vitepress/config.js": 'export default { title: "Harbour" }',
      "docs/index.md": front(
        "hero: { name: Moor, tagline: 'Safe &amp; <i onclick=\"x()\">dry</i>' }\nfeatures: [{ title: Deep, details: 9<br>fathoms }]",
      ),
      "notes.md": front("draft: true", "# Notes"),
      "adr/20260102-logs.md": "# Use logs\n\n- Status: accepted\n\n## Context\n\nSlow.\n\n## Decision\n\nWe append.",
    }),
  );
  const text = (path) => textOf(built.site.read(path));
  expect(text("index.html")).toMatch(/Work in progress.*Add tides.*openspec\/changes\/add-tides.*2 of 3/s);
  expect(text("pages/openspec/changes/add-tides/proposal.html")).toMatch(/Active.*Change.*2 of 3/s);
  expect(built.site.read("index.html")).toContain('href="library.html?work=in%20progress"');
  expect(built.site.read("library.html")).toMatch(/<select name="work">.*?<option value="in progress"/s);
  expect(built.site.read("index.html")).toContain("<h1>Harbour</h1>");
  expect(text("sections/openspec/changes.html")).toMatch(/Add tides\s*2 of 3\s*Ships run aground\./);
  expect(built.site.read("pages/docs/index.html")).toMatch(
    /<h1>Moor<\/h1>\s*<p class="lede">Safe &amp; dry<\/p>.*<b>Deep<\/b> <span class="note">9 fathoms</s,
  );
  expect(text("pages/notes.html")).toContain("Draft");
  expect(text("decisions.html")).toMatch(/Use logs\s*Accepted\s*2026-01-02\s*We append\./);
  expect(deadLinks(built)).toEqual([]);
});

test("a broken link is a warning in an archived change, as is the name in OpenSpec's own commands", async () => {
  const { found } = await read({
    ".claude/commands/openspec/apply.md": front("name: Specs: Apply"),
    "openspec/changes/archive/2026-02-03-add-fees/proposal.md": "\n\n[a](gone.md)",
    "openspec/changes/tides/proposal.md": "[a](gone.md)",
  });
  expect(found).toEqual(["warning frontmatter-invalid 2:12", "warning link-broken 3:1", "error link-broken 1:1"]);
});
