// Which new file an open page follows.
import { expect, test } from "vitest";
import { matchRenames } from "../../src/reader/serve/renames.js";

const page = (path, title, html, id) => ({ kind: "document", path, title, id, prose: { html } });

test.each([
  ["its id, whatever else changed", [page("b.md", "New", "New", "tide"), page("c.md", "Tides", "Text")], "b.md"],
  ["its name, among copies", [page("x/b.md", "Tides", "Text"), page("x/a.md", "Tides", "Text")], "x/a.md"],
  ["its text, before its title", [page("b.md", "Tides", "New"), page("c.md", "New", "Text")], "c.md"],
  ["nothing, where two fit alike", [page("b.md", "Tides", "Text"), page("c.md", "Tides", "Text")], undefined],
  ["nothing, for a name alone", [page("x/a.md", "New", "New")], undefined],
])("a page is known by %s", (_name, come, expected) => {
  expect(matchRenames([page("a.md", "Tides", "Text", "tide")], come).get("a.md")).toBe(expected);
});

test("a file of code is not known by its name alone", () => {
  const file = (path, name) => ({ path, symbols: [{ name }] });
  expect(matchRenames([file("tides/index.ts", "ebb")], [file("boats/index.ts", "moor")]).size).toBe(0);
});
