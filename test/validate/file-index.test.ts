// What exists in a repository, and what a path that does not was meant to be.
import fc from "fast-check";
import { expect, test } from "vitest";
import { indexFiles } from "../../src/validate/file-index.js";

const index = indexFiles([
  "docs/Guide.md",
  "docs/README.md",
  "docs/adr-12.md",
  "docs/cafe\u0301.md",
  "docs/deep/setup.md",
  "one/twin.md",
  "two/twin.md",
]);

test.each([
  ["docs/guide.md", "docs/Guide.md"],
  ["DOCS/Deep", "docs/deep"],
  ["docs/caf\u00e9.md", "docs/cafe\u0301.md"],
  ["docs/cafe.md", undefined],
])("%s looks like %s", (path, alike) => {
  expect(index.lookAlike(path)).toBe(alike);
});

test.each([
  ["the one file of that name", "setup.md", "docs/deep/setup.md"],
  ["a name with a slip, in that folder", "docs/Gude.md", "docs/Guide.md"],
  ["a number with a zero too many", "docs/adr-012.md", "docs/adr-12.md"],
  ["nothing for another number", "docs/adr-13.md", undefined],
  ["nothing for a slip in another folder", "one/Gude.md", undefined],
  ["nothing where two files have the name", "twin.md", undefined],
  ["not another folder's README", "one/README.md", undefined],
])("it suggests %s", (_what, path, meant) => {
  expect(index.likelyMeant(path)).toBe(meant);
});

test("the files are those listed, and the folders are the root and those above a file", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "b"), { maxLength: 3 }).map((names) => names.join("/"));
  const property = fc.property(fc.array(path.filter(Boolean)), path, (paths, asked) => {
    const { isFile, isFolder } = indexFiles(paths);
    expect(isFile(asked)).toBe(paths.includes(asked));
    expect(isFolder(asked)).toBe(asked === "" || paths.some((one) => one.startsWith(`${asked}/`)));
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
});
