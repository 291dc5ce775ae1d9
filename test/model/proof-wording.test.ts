import { expect, test } from "vitest";
import { NAME_LISTS } from "../../src/model/proof.js";
import { describeProof } from "../../src/model/proof-wording.js";

const NOTHING = {
  ...Object.fromEntries(NAME_LISTS.map((list) => [list, []])),
  passed: 3,
  failed: 0,
  skipped: 0,
  oldNotLoaded: 0,
  unreliable: [],
  notes: [],
  experiment: "ran",
  changesCode: true,
};

function linesOf(proof) {
  const [_counts, ...lines] = describeProof({ ...NOTHING, ...proof });
  return lines.map(({ tone, text, names }) => `${tone}: ${text} ${names}`.trim());
}

test("old tests that do not compile beside a new one are not counted as proof", () => {
  const names = ["new", "old 1", "old 2"];
  expect(linesOf({ failWithoutChange: names, notLoaded: names, oldNotLoaded: 2 })).toEqual([
    "plain: 1 test fails without this change. It did not load, which shows less than a failed assertion. new",
    "plain: 2 old tests lie in a file or package that does not load without this change.",
  ]);
});

test("an old test that fails an assertion is not said to have failed to load because its new version does", () => {
  expect(linesOf({ failWithoutChange: ["a"], notLoaded: ["a"], oldNotLoaded: 1, brokenByChange: ["a"] })).toEqual([
    "warn: 1 old test fails on the new code. a",
    "warn: No new test fails without this change.",
    "plain: 1 old test lies in a file or package that does not load without this change.",
  ]);
});
