// Which changes `docs serve` takes in without a whole load. Whichever way it goes, the model is that of a whole load.
import { expect, test } from "vitest";
import { openProject } from "../../src/project/project.js";
import { load } from "../../src/reader/load.js";
import { reloadTexts } from "../../src/reader/serve/reload.js";
import { repoWith } from "../support/repo.js";

const FILES = {
  "mkdocs.yml": "site_name: Example\nmarkdown_extensions: [pymdownx.snippets]",
  "README.md": "# Example\n\n[notes](NOTES.md#later)",
  "NOTES.md": "# Notes\n",
  "docs/a.md": "# A\n\n[b](b.md)",
  "docs/b.md": "# B\n",
  "docs/c.md": '# C\n\n--8<-- "notes/part.md"\n',
  "notes/part.md": "A part.\n",
  "notes/other.md": "Another.\n",
  "book/book.toml": "",
  "book/src/SUMMARY.md": "# Summary\n",
};
const loadAll = (repo) => load(openProject(repo.root), { draw: true });

async function afterWriting(files, alsoChanged = []) {
  const repo = repoWith(FILES).commit();
  const before = await loadAll(repo);
  repo.write(files);
  return { repo, reloaded: await reloadTexts(before, [...Object.keys(files), ...alsoChanged]) };
}

test.each([
  ["a heading that another page links to", { "NOTES.md": "# Notes\n## Later\n" }],
  ["a new link", { "docs/b.md": "# B\n[a](a.md) [none](none.md)" }],
  ["text that a page takes in", { "notes/part.md": "See [a](a.md).\n" }],
  ["a save through a temporary file", { "docs/b.md": "# B\nMore." }, ["docs/b.md.tmp"]],
])("%s needs no whole load", async (_, files, alsoChanged) => {
  const { repo, reloaded } = await afterWriting(files, alsoChanged);
  expect(reloaded?.model).toEqual((await loadAll(repo)).model);
});

test.each([
  ["a new title", { "docs/b.md": "# Other" }],
  ["new frontmatter", { "docs/b.md": "---\nid: b\n---\n# B" }],
  ["a new page", { "docs/b.md": "# B\nMore.", "docs/d.md": "# D" }],
  ["a removed page", { "docs/b.md": null }],
  ["another included file", { "docs/b.md": '# B\n\n--8<-- "notes/other.md"\n' }],
  ["a page that is navigation", { "book/src/SUMMARY.md": "# Summary\n- [One](one.md)" }],
  ["the first link by name", { "docs/b.md": "# B\n[[a]]" }],
  ["a change that names no file", { "docs/b.md": "# B\nMore." }, [""]],
])("%s needs a whole load", async (_, files, alsoChanged) => {
  expect((await afterWriting(files, alsoChanged)).reloaded).toBeUndefined();
});
