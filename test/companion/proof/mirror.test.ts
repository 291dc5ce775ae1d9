import { appendFileSync, readlinkSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openMirror } from "../../../src/companion/proof/mirror.js";
import { newFolder, repoWith, snapshot } from "../../support/repo.js";

const FILES = { "a.txt": "a", "b.txt": "b", "deep/c.txt": "c" };
const MISCHIEF = {
  none: () => undefined,
  edit: (top) => appendFileSync(join(top, "a.txt"), "more"),
  add: (top) => writeFileSync(join(top, "new.txt"), ""),
  remove: (top) => rmSync(join(top, "deep"), { recursive: true, force: true }),
};

test("each showing gives exactly its files and links, whatever was shown or done before", () => {
  const checkout = repoWith(FILES);
  symlinkSync(checkout.path("a.txt"), checkout.path("link"));
  const before = snapshot(checkout.root);
  const choice = fc.constantFrom("file", "text", "absent");
  const step = fc.record({
    choices: fc.tuple(choice, choice, choice),
    mischief: fc.constantFrom(...Object.keys(MISCHIEF)),
  });
  const property = fc.property(fc.array(step, { minLength: 2, maxLength: 5 }), (steps) => {
    const top = newFolder();
    const mirror = openMirror(checkout.root, top);
    for (const { choices, mischief } of steps) {
      const files = new Map([[checkout.path("link"), { file: checkout.path("link") }]]);
      const expected = {};
      for (const [index, name] of Object.keys(FILES).entries()) {
        if (choices[index] === "absent") continue;
        const isText = choices[index] === "text";
        files.set(checkout.path(name), isText ? { text: "other" } : { file: checkout.path(name) });
        expected[name] = isText ? "other" : FILES[name];
      }
      mirror.show(files);
      expect(snapshot(top)).toEqual(expected);
      expect(readlinkSync(join(top, "link"))).toBe(join(top, "a.txt"));
      MISCHIEF[mischief](top);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 60 });
  expect(snapshot(checkout.root)).toEqual(before);
});
