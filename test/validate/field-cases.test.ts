// Small inputs that other link checkers and site generators get wrong, and files as people really save them.
import { expect, test } from "vitest";
import { exampleRepo, repoWith } from "../support/repo.js";
import { hostFiles } from "../support/servers.js";
import { buildSite, contract, differences, linksOf, textOf } from "../support/site.js";
import { findingsOf } from "./in-memory.js";

const brief = (found) => found.map(({ file, line, code, severity }) => `${file}:${line} ${severity} ${code}`);

test("links lead to pages, or for a source file to the forge", async () => {
  const repo = repoWith({
    "README.md": "# Home",
    "docs/a.md": "[r](../README.md) [b](/docs/b.md) [x](../src/x.ts#L4) [p](100%25%20done.md) [q](<100% done.md>)",
    "docs/b.md": "# B",
    "docs/100% done.md": "# Whole",
    "src/x.ts": "\n\n\n\n",
    "casefile.yaml": "docs: { source_url: https://example.com/blob/main }",
  });
  const { site, files } = buildSite(repo);
  expect(repo.lint()).toEqual([]);
  const paths = linksOf(site, "pages/docs/a.html").map(({ path }) => path);
  expect(paths).toEqual(expect.arrayContaining(["index.html", "pages/docs/b.html", "pages/docs/100-done.html"]));
  expect(site.read("pages/docs/a.html")).toContain('href="https://example.com/blob/main/src/x.ts#L4"');
  expect(await (await fetch(`${await hostFiles(files, "/")}pages/docs/100-done.html`)).text()).toContain("Whole");
});

test("frontmatter that is not YAML is a finding, and the page still renders", () => {
  const cases = [
    { file: "a.md", frontmatter: "title: ADR-1: Queues", line: 2, fix: 'Write title: "ADR-1: Queues"' },
    { file: "b.md", frontmatter: "status: draft\nstatus: active", line: 3, fix: "Keep one of the two." },
    { file: "c.md", frontmatter: "assignee: @me", line: 2, fix: 'Write assignee: "@me"' },
  ];
  const repo = repoWith({});
  for (const { file, frontmatter } of cases) repo.write({ [file]: `---\n${frontmatter}\n---\nThe body.` });
  expect(repo.lint()).toMatchObject(
    cases.map(({ file, line, fix }) => ({ code: "frontmatter-invalid", file, line, fix })),
  );
  const { site } = buildSite(repo);
  for (const name of ["a", "b", "c"]) expect(site.read(`pages/${name}.html`)).toContain("The body.");
});

test("dates, ids and versions stay as typed, in Chicago too", () => {
  const repo = repoWith({ "a.md": "---\nid: 010\ndate: 2026-04-07\nversion: 1.10\ndue: 2025-30-01\n---\n" });
  const page = textOf(buildSite(repo.with({ TZ: "America/Chicago" })).site.read("pages/a.html"));
  expect(page).toMatch(/010.*date2026-04-07version1\.10due2025-30-01/);
});

test("two files with one id both get a page", () => {
  const repo = repoWith({ "a.md": "---\nid: x\n---\n", "b.md": "---\ntype: t\nid: x\n---\n" });
  expect(Object.keys(buildSite(repo).files)).toEqual(expect.arrayContaining(["pages/a.html", "pages/b.html"]));
});

test("a repeated dependency is one edge and a warning", async () => {
  const files = {
    ".ai/tasks/queue/a/task.yaml": contract("a"),
    ".ai/tasks/queue/b/task.yaml": contract("b", "depends_on: [a, a]"),
  };
  expect(brief(await findingsOf(files))).toEqual([".ai/tasks/queue/b/task.yaml:4 warning relation-repeated"]);
  expect(JSON.parse(buildSite(repoWith(files)).site.read("data/model.json")).edges).toHaveLength(1);
});

test("a target in another repository is marked, and fails until it is declared", async () => {
  const files = { "a.md": "---\nrelations: { type: informs, target: their-spec }\n---\n[x](../theirs/a.md)" };
  expect(brief(await findingsOf(files))).toEqual(["a.md:2 error relation-dangling", "a.md:4 error link-outside"]);
  expect(buildSite(repoWith(files)).site.read("pages/a.html")).toMatch(/Outside this repository.*Not found/s);
  expect(await findingsOf({ ...files, "casefile.yaml": "docs: { external: [their-*, ../theirs] }" })).toEqual([]);
});

const TASK = ".ai/tasks/active/task_05_retry_after";
const SAVED = [
  "docs/decisions/0003-exponential-backoff.md",
  `${TASK}/task.yaml`,
  `${TASK}/receipt.qa.yaml`,
  ".ai/config.yaml",
];
const fenced = (text, change) => (text.startsWith("---") ? change(text) : text);
const FORMS = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "no final newline": (text) => text.trimEnd(),
  "blank lines on top": (text) => `\n \n${text}`,
  "dots at the end": (text) => (text.startsWith("---") ? text.replace("\n---\n", "\n...\n") : `${text}...\n`),
  capitals: (text) =>
    text
      .replace("risk: medium", "Risk: Medium")
      .replace("status: active", "Status: Active")
      .replace('"status": "revise"', '"Status": "Revise"')
      .replace(/^name:/m, "Name:"),
  "one value for a list": (text) =>
    fenced(text, (all) => all.replace(/^(tags:) \[(.*)\]/m, "$1 $2"))
      .replace(/^(commands:)\n +- (.*\n)(?! )/m, "$1 $2")
      .replace(/\[\s*("[^"\n]*")\s*\]/g, "$1")
      .replace("include: [", "include: ")
      .replace('.md"]', '.md"'),
};
const withPatterns = () => exampleRepo().edit(".ai/config.yaml", /$/, 'docs:\n  include: ["**/*.md"]\n');
let clean = null;

test.each(Object.keys(FORMS))("with %s, a document, contract, receipt and configuration give the same site", (form) => {
  clean ??= buildSite(withPatterns()).files;
  const repo = withPatterns();
  for (const path of SAVED) repo.edit(path, /^.*$/s, FORMS[form]);
  const built = buildSite(repo);
  expect([built.errors, built.warnings, differences(clean, built.files)]).toEqual([0, 0, []]);
});

test("files with odd names are found on the disk, and can be linked to", () => {
  const names = ["a.MD", "a.markdown", "é ü.md", "50% #1.md"];
  const repo = repoWith({ "b.md": names.map((name) => `[x](${encodeURIComponent(name)}#part)`).join("\n") });
  for (const name of names) repo.write({ [name]: "## Part" });
  expect(repo.docs("lint", "--json").json()).toMatchObject({ documents: 5, diagnostics: [] });
});
