// A comment that silences a finding is YAML in the frontmatter, and HTML below it.
import { expect, test } from "vitest";
import { findIgnores } from "../../src/parse/ignores.js";

const silenced = (text) =>
  findIgnores({ path: "a.md", text, diagnostics: [] }).map(({ code, firstLine }) => `${code} ${firstLine}`);

test.each([
  ["frontmatter", "---\nid: a # casefile-ignore one\n---\n<!-- casefile-ignore two -->\nText", ["one 2", "two 5"]],
  ["frontmatter below a line of spaces", " \n---\nid: a # casefile-ignore one\n---\n", ["one 3"]],
  ["prose between two thematic breaks", "---\n[a](b) <!-- casefile-ignore one -->\n\n---\n", ["one 2"]],
])("finds the comments in %s", (_name, text, expected) => {
  expect(silenced(text)).toEqual(expected);
});
