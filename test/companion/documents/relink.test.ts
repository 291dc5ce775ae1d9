// How a link is written after a move.
import { posix } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeLike, mover, relink } from "../../../src/companion/documents/relink.js";

const FILES = ["a.md", "docs/b.md", "docs/README.md", "docs/p.png", "docs-old/c.md", "projects/api/d.md"];
const exists = (path) => FILES.includes(path);

test.each([
  // The file, its link, what moves and where to: the new link, or undefined if it stays.
  ["a.md", "docs/b.md", "docs/b.md", "guide/c.md", "guide/c.md"],
  ["a.md", "./docs/b.md", "docs", "guide", "./guide/b.md"],
  ["a.md", "./docs/b.md", "a.md", "new/a.md", "../docs/b.md"],
  ["a.md", "docs/b", "docs/b.md", "c.md", "c"],
  ["a.md", "docs/b.html", "docs/b.md", "c.md", "c.html"],
  ["a.md", "docs/", "docs", "guide", "guide/"],
  ["a.md", "docs/", "docs/README.md", "docs/start.md", "docs/start.md"],
  ["a.md", "docs/b.md", "docs/b.md", "to:do.md", "./to:do.md"],
  ["a.md", "../outside.md", "a.md", "new/a.md", "../../outside.md"],
  ["a.md", "docs-old/c.md", "docs", "guide", undefined],
  ["docs/b.md", "p.png", "docs", "guide/deep", undefined],
  ["a.md", "/docs/b.md", "docs", "guide", "/guide/b.md"],
  ["a.md", "/docs/b.md", "a.md", "new/a.md", undefined],
  ["projects/api/e.md", "/d.md", "projects/api/d.md", "projects/api/docs/d.md", "/docs/d.md"],
  ["projects/api/e.md", "/d.md", "projects/api/d.md", "docs/api.md", "/docs/api.md"],
  ["projects/api/e.md", "/a.md", "a.md", "z.md", "/z.md"],
])("in %s, %s after %s moves to %s is %s", (file, link, from, to, expected) => {
  expect(relink(file, link, mover(from, to), exists)).toBe(expected);
});

test.each([
  ["a.md", "how to (é)#1.md", "how%20to%20%28é%29%231.md"],
  ["caf%C3%A9.md", "é/b.md", "%C3%A9/b.md"],
])("in the manner of %s, %s is written %s", (old, path, url) => {
  expect(encodeLike(old, path)).toBe(url);
});

test("after any move a link leads to the same file", () => {
  const folder = fc.array(fc.constantFrom("a", "ab", "c d"), { maxLength: 3 });
  const inFolder = (name) => folder.map((parts) => [...parts, name].join("/"));
  const move = fc.record({
    file: inFolder("page.md"),
    target: inFolder("target.md"),
    movesTarget: fc.boolean(),
    depth: fc.integer({ min: 1, max: 4 }),
    to: inFolder("new"),
  });
  const property = fc.property(move, ({ file, target, movesTarget, depth, to }) => {
    // One of the two files moves, or a folder above it.
    const from = (movesTarget ? target : file).split("/").slice(0, depth).join("/");
    fc.pre(!to.startsWith(`${from}/`));
    const moved = mover(from, to);
    const link = posix.relative(`/${posix.dirname(file)}`, `/${target}`);

    const after = relink(file, link, moved, (path) => path === target) ?? link;
    expect(posix.join(posix.dirname(moved(file)), after)).toBe(moved(target));
  });
  fc.assert(property, { seed: 13, numRuns: 300 });
});
