// What each kind of link leads to, and what is said of one that leads nowhere.
import { expect, test } from "vitest";
import { emptyFiles, findingsOf, modelOf } from "./in-memory.js";

const TASK = ".ai/tasks/done/t";
const FILES = {
  "casefile.yaml": "docs: { external: [their-*, ../../theirs, generated] }",
  "README.md": "# Home",
  "docs/b.md": "---\nid: spec\n---\n# B\n## Scope\n## Café",
  "docs/guide/index.md": "# Guide",
  "src/x.ts": "1\n2\n",
  [`${TASK}/task.yaml`]: "id: t\ntitle: T\nrisk: low",
  [`${TASK}/brief.md`]: "# Brief\n## Goal",
  ...emptyFiles("docs/100% done.md", "docs/e\u0301.md", "docs/p.png", "docs/film.mp4"),
};

/** What the one link in docs/a.md leads to, and the findings. */
async function follow(link) {
  const { targets, diagnostics } = await modelOf({ ...FILES, "docs/a.md": `${link}\n\n## Own` }, ["vendor/lib"]);
  return { target: targets.get("docs/a.md")[0], diagnostics };
}

const entry = (path, anchor = "") => ({ kind: "entry", path, anchor });
const file = (path, fragment = "") => ({ kind: "file", path, fragment });
const ELSEWHERE = { kind: "unavailable", broken: false, reason: "In another repository" };
const NOT_FOUND = { kind: "unavailable", broken: true, reason: "Not found" };
const OUTSIDE = { kind: "unavailable", broken: true, reason: "Outside this repository" };

test.each([
  ["[x](b.md)", entry("docs/b.md")],
  ["[x](/docs/b.md)", entry("docs/b.md")],
  ["[x](b)", entry("docs/b.md")],
  ["[x](b.html)", entry("docs/b.md")],
  ["[x](..)", entry("README.md")],
  ["[x](guide/)", entry("docs/guide/index.md")],
  ["[x](100%25%20done.md)", entry("docs/100% done.md")],
  ["[x](<100% done.md>)", entry("docs/100% done.md")],
  ["[x](\u00e9.md)", entry("docs/e\u0301.md")],
  ["[x](#own)", entry("docs/a.md", "own")],
  ["[x](b.md#Scope)", entry("docs/b.md", "scope")],
  ["[x](b.md#user-content-scope)", entry("docs/b.md", "scope")],
  ["[x](b.md#Cafe\u0301)", entry("docs/b.md", "caf\u00e9")],
  ["[x](b.md#top)", entry("docs/b.md")],
  ["[x](b.md#L2C1-L3)", entry("docs/b.md")],
  ["[[spec#scope]]", entry("docs/b.md", "scope")],
  ["[[B]]", entry("docs/b.md")],
  ["[[t#review]]", entry(TASK, "review")],
  [`[x](../${TASK}/task.yaml#L1)`, entry(TASK)],
  [`[x](../${TASK}/brief.md)`, entry(TASK, "note-brief")],
  ["[x](../.ai/tasks/queue/t/brief.md#goal)", entry(TASK, "note-brief--goal")],
  ["[x](../src/x.ts#L2)", file("src/x.ts", "L2")],
  ["[x](../src)", file("src")],
  ["![x](film.mp4)", file("docs/film.mp4")],
  ["![x](p.png)", { kind: "picture", path: "docs/p.png" }],
  ["[x](p.png)", { kind: "picture", path: "docs/p.png" }],
  ["![x](https://example.com/p.png)", { kind: "remote", url: "https://example.com/p.png" }],
  ["[x](../../issues/1)", ELSEWHERE],
  ["[x](../../theirs/a.md)", ELSEWHERE],
  ["[x](../generated/a.md)", ELSEWHERE],
  ["[x](../vendor/lib/a.md)", ELSEWHERE],
  ["[[their-spec]]", ELSEWHERE],
])("%s is sound", async (link, target) => {
  expect(await follow(link)).toEqual({ target, diagnostics: [] });
});

test.each([
  ["[x](gone.md)", NOT_FOUND, "link-broken", "Correct the path"],
  ["[x](x.ts)", NOT_FOUND, "link-broken", 'Did you mean "../src/x.ts"?'],
  ["[[spek]]", NOT_FOUND, "link-broken", 'Did you mean "spec"?'],
  ["![x](gone.png)", NOT_FOUND, "image-broken", "Correct the path"],
  ["![x](b.md)", file("docs/b.md"), "image-broken", "make it a link"],
  ["[x](../../other/a.md)", OUTSIDE, "link-outside", "docs.external"],
  ["[x](B.md)", entry("docs/b.md"), "link-case", 'Write "b.md".'],
  ["[x](Guide)", entry("docs/guide/index.md"), "link-case", 'Write "guide".'],
  ["[x](b.md#scop)", entry("docs/b.md"), "anchor-broken", 'Did you mean "#scope"?'],
  ["[x](../src/x.ts#L3)", file("src/x.ts", "L3"), "link-line", "2 lines"],
])("%s is a finding", async (link, target, code, fix) => {
  const finding = { code, file: "docs/a.md", line: 1, column: 1, fix: expect.stringContaining(fix) };
  expect(await follow(link)).toMatchObject({ target, diagnostics: [finding] });
});

test("slugs are GitHub's, and a fragment's letter case is forgiven", async () => {
  const headings = "## Новый план\n## a   b\n## v1.2 foo_bar\n## Twice\n## Twice\n## Scope\n";
  const links = ["новый-план", "a---b", "v12-foo_bar", "twice-1", "Scope", "scop"].map((name) => `[x](#${name})`);
  expect(await findingsOf({ "a.md": headings + links.join("\n") })).toMatchObject([
    { line: 12, severity: "error", fix: 'Did you mean "#scope"?' },
  ]);
});

test("a number that is merely close is not suggested", async () => {
  const found = await findingsOf({ "adr-12.md": "[a](adr-13.md) [b](adr-012.md)" });
  expect(found.map(({ fix }) => fix.includes("adr-12"))).toEqual([false, true]);
});

test.each(["a.MD", "a.markdown", "é ü.md", "50% #1.md"])("%s is read, and can be linked to", async (name) => {
  const files = { [name]: "---\nid: a\n---\n## Part", "b.md": `[x](${encodeURIComponent(name)}#part) [[a]]` };
  const { targets, diagnostics } = await modelOf(files);
  expect(targets.get("b.md")).toEqual([entry(name, "part"), entry(name)]);
  expect(diagnostics).toEqual([]);
});

test("each slip among thousands of names gets its own suggestion", async () => {
  const names = Array.from({ length: 2000 }, (_, at) => `berth-${(at * 7919).toString(36)}-of-the-quay`);
  const meant = [names[0], names[1234], names[1999]];
  const slips = meant.map((name) => name.replace("berth", "birth").replace("quay", "quai"));
  const findings = await findingsOf({
    ...emptyFiles(...names.map((name) => `${name}.txt`)),
    "a.md": names.map((name) => `## ${name}\n`).join(""),
    "b.md": slips.map((slip) => `[a](a.md#${slip}) [b](${slip}.txt)\n`).join(""),
  });
  const fixes = meant.flatMap((name) => [`Did you mean "#${name}"?`, `Did you mean "${name}.txt"?`]);
  expect(findings.map(({ fix }) => fix)).toEqual(fixes);
});
