// From what an author wrote in a link to a path in the repository, and back.
import fc from "fast-check";
import { expect, test } from "vitest";
import { candidatePaths, relativeLink, splitUrl } from "../../src/validate/link-paths.js";

test.each([
  ["a.md", "a.md", ""],
  [" a.md#part ", "a.md", "part"],
  ["a.md?raw=1#part", "a.md", "part"],
  ["a.md#part?x#y", "a.md", "part?x#y"],
  ["#caf%C3%A9", "", "café"],
  ["c%23.md", "c#.md", ""],
  ["100% done.md", "100% done.md", ""],
  ["a+b.md", "a+b.md", ""],
])("%j names the path %j and the fragment %j", (url, written, fragment) => {
  expect(splitUrl(url)).toEqual({ written, fragment });
});

test.each([
  ["docs/a.md", "b.md", ["docs/b.md"]],
  ["docs/a.md", "./x/..//b.md", ["docs/b.md"]],
  ["docs/a.md", "..", [""]],
  ["docs/a.md", "../../b.md", []],
  ["docs/a.md", "/b.md", ["b.md"]],
  ["docs/a.md", "/../b.md", []],
  ["projects/api/docs/a.md", "/b.md", ["projects/api/b.md", "b.md"]],
  [".ai/tasks/done/t/brief.md", "../../../../b.md", ["b.md"]],
  [".ai/tasks/archive/2026-01-01/t/brief.md", "../../../../b.md", [".ai/b.md", "b.md"]],
])("in %s, %s may mean %j", (file, written, paths) => {
  expect(candidatePaths(file, written)).toEqual(paths);
});

test.each([
  ["a.md", "docs/b.md", "docs/b.md"],
  ["docs/x/a.md", "docs/b.md", "../b.md"],
  ["docs/a.md", "docs", "."],
])("%s links to %s as %s", (file, target, link) => {
  expect(relativeLink(file, target)).toBe(link);
});

test("a link that is written for a path, and encoded, leads back to that path", () => {
  const name = fc.constantFrom("a", "b", ".ai", "c#", "50% ?", "é ü", "x.md");
  const path = fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join("/"));
  const property = fc.property(path, path, (file, target) => {
    const url = relativeLink(file, target).split("/").map(encodeURIComponent).join("/");
    expect(candidatePaths(file, splitUrl(url).written)).toEqual([target]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
