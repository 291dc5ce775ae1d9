// The experiment's reasoning, on made-up trials.
import fc from "fast-check";
import { expect, test } from "vitest";
import { runExperiment } from "../../../src/companion/proof/experiment.js";
import { trialOf } from "../../../src/companion/proof/trial.js";
import { testName } from "../../../src/model/test-results.js";

/** Each test has its outcomes on the trees A, B, C and D. A list gives one outcome for each try, and "-" is absent. */
const LETTERS = { "old old": "A", "old new": "B", "new new": "C", "new old": "D" };
const OUTCOMES = { p: "passed", f: "failed", s: "skipped" };

async function conclude(table, more = {}) {
  const runs = [];
  function trialAt(letter) {
    const tries = runs.filter((one) => one === letter).length;
    runs.push(letter);
    const results = Object.entries(table).flatMap(([title, row]) => {
      const marks = row[letter] ?? "f";
      const outcome = OUTCOMES[marks[Math.min(tries, marks.length - 1)]];
      return outcome ? { file: "a.test.js", titles: [title], outcome } : [];
    });
    return trialOf([{ command: "npm test", passed: results.every(({ outcome }) => outcome !== "failed"), results }]);
  }
  const findings = await runExperiment({
    ordinary: trialAt("C"),
    run: async ({ code, tests }) => trialAt(LETTERS[`${code} ${tests}`] ?? "spoiled"),
    triesNewTests: true,
    triesOldTests: true,
    needsBaseline: false,
    countsExitCodes: false,
    changesDependencies: false,
    changesSources: false,
    mustLoadSources: () => true,
    ...more,
  });
  const titles = (tests) => tests.map((one) => one.titles[0]);
  const { failWithoutChange, brokenByChange, newlySkipped, removed, unreliable, doubts } = findings;
  return {
    proof: titles(failWithoutChange),
    broken: titles(brokenByChange),
    skipped: titles(newlySkipped),
    removed: titles(removed),
    unreliable: unreliable.map(({ test: one, cause }) => `${testName(one)}: ${cause}`),
    doubts,
    runs: runs.join(""),
  };
}

test("steady tests give the lists that four plain runs would", async () => {
  const mark = fc.constantFrom("p", "f", "s");
  const row = fc.record({ A: mark, B: mark, C: mark, D: mark, age: fc.constantFrom("both", "old", "new") });
  const absent = { both: {}, old: { B: "-", C: "-" }, new: { A: "-", D: "-" } };
  const property = fc.asyncProperty(fc.array(row, { maxLength: 6 }), async (drawn) => {
    const rows = drawn.map((one) => ({ ...one, ...absent[one.age] }));
    const where = (holds) => Object.keys(rows).filter((index) => holds(rows[index]));
    expect(await conclude({ ...rows }, { needsBaseline: true })).toMatchObject({
      proof: where(({ B, C }) => B === "f" && C === "p"),
      broken: where(({ A, D }) => A === "p" && D === "f"),
      skipped: where(({ A, C }) => "pf".includes(A) && C === "s"),
      removed: where(({ A, C }) => A !== "-" && C === "-"),
      doubts: [],
    });
  });
  await fc.assert(property, { seed: 16, numRuns: 300 });
});

test("the target is not run while its tests pass on the branch's code", async () => {
  expect((await conclude({ one: { A: "p", B: "p", C: "p", D: "p" } })).runs).toBe("CBD");
});

test.each([
  ["without the change", { A: "p", B: "fp", C: "p", D: "p" }, "flips"],
  ["on the new code", { A: "p", B: "p", C: "p", D: "fp" }, "flips"],
  ["on the target too", { A: "f", B: "s", C: "s", D: "f" }, "fails-on-target"],
  ["in the control", { A: "p", B: "f", C: "pf", D: "p" }, "fails-in-copy"],
])("a test that fails %s and is not to be trusted shows nothing", async (_, row, cause) => {
  expect(await conclude({ one: row })).toMatchObject({
    proof: [],
    broken: [],
    unreliable: [`a.test.js > one: ${cause}`],
  });
});

test("an old test whose title comes from the code is broken under its new title", async () => {
  const table = { "under 5": { A: "p", B: "p", C: "-", D: "-" }, "under 9": { A: "-", B: "-", C: "p", D: "f" } };
  expect((await conclude(table)).broken).toEqual(["under 9"]);
});

test("tests that pass on spoiled sources make it inconclusive", async () => {
  const row = { A: "p", B: "p", C: "p", D: "p" };
  expect((await conclude({ one: { ...row, spoiled: "p" } }, { changesSources: true })).doubts).toHaveLength(1);
  expect((await conclude({ one: { ...row, spoiled: "f" } }, { changesSources: true })).doubts).toEqual([]);
});
