// The order in which queued tasks can be worked.
import fc from "fast-check";
import { expect, test } from "vitest";
import { planWaves } from "../../../src/companion/agents/waves.js";

/** A task that may change one folder, by default a folder of its own. */
function task(id, { folder = id, needs = [], invalid = false } = {}) {
  return {
    id,
    contract: { targets: [`${folder}/**`], forbidden: [], dependsOn: needs },
    diagnostics: invalid ? [{ code: "contract-invalid" }] : [],
  };
}

function plan(queued, { active = [], others = {} } = {}) {
  const phases = new Map(Object.entries(others));
  for (const { id } of queued) phases.set(id, "queue");
  for (const { id } of active) phases.set(id, "active");
  const { waves, held } = planWaves(queued, active, (id) => phases.get(id));
  return {
    waves: waves.map((wave) => wave.map(({ task }) => task.id)),
    held: held.map(({ task }) => task.id),
    why: Object.fromEntries([...waves.flat(), ...held].map(({ task, why }) => [task.id, why])),
  };
}

test("a task follows what it depends on, wherever that is in the queue", () => {
  const { waves, why } = plan([
    task("c", { needs: ["b", "a", "b"] }),
    task("b", { needs: ["a"] }),
    task("a"),
    task("d"),
  ]);
  expect(waves).toEqual([["a", "d"], ["b"], ["c"]]);
  expect(why).toEqual({ a: undefined, d: undefined, b: "Needs a.", c: "Needs b, a." });
});

test("a finished dependency holds nothing back", () => {
  const { waves } = plan([task("a", { needs: ["x", "y"] })], { others: { x: "done", y: "archive" } });
  expect(waves).toEqual([["a"]]);
});

test("tasks that share a scope take turns", () => {
  const { waves, why } = plan([
    task("a", { folder: "src" }),
    task("b", { folder: "src/b" }),
    task("c", { folder: "src/c" }),
  ]);
  expect(waves).toEqual([["a"], ["b", "c"]]);
  expect(why.b).toBe("Its scope overlaps that of a.");
});

test("an active task holds its scope and its dependents for the first wave only", () => {
  const queued = [task("rival", { folder: "now" }), task("after", { needs: ["now"] })];
  expect(plan(queued, { active: [task("now")] }).waves).toEqual([[], ["rival", "after"]]);
});

test("a task that can never start is held, with the reason", () => {
  const queued = [
    task("a", { needs: ["gone", "dropped"] }),
    task("b", { invalid: true }),
    task("c", { needs: ["b"] }),
    task("loop", { needs: ["loop"] }),
  ];
  expect(plan(queued, { others: { dropped: "cancelled" } })).toEqual({
    waves: [],
    held: ["a", "b", "c", "loop"],
    why: {
      a: "Needs gone, which does not exist, dropped, which was cancelled.",
      b: "Its contract is not valid.",
      c: "Needs b, which cannot start.",
      loop: "Needs loop, which cannot start.",
    },
  });
});

test("each task is in the first wave that its dependencies and its scope allow, or is held for a reason", () => {
  const ids = ["t0", "t1", "t2", "t3", "t4", "t5", "t6"];
  const terms = fc.record({
    folder: fc.constantFrom("a", "a/x", "a/y", "b"),
    needs: fc.subarray(ids, { maxLength: 2 }),
  });
  const overlap = (one, other) => one.startsWith(other) || other.startsWith(one);
  const property = fc.property(fc.array(terms, { minLength: 1, maxLength: ids.length }), (all) => {
    const termsOf = (id) => all[ids.indexOf(id)];
    const queued = all.map((one, at) => task(ids[at], one));
    const { waves, held } = plan(queued);
    const waveOf = (id) => waves.findIndex((wave) => wave.includes(id));
    expect([...waves.flat(), ...held].sort()).toEqual(ids.slice(0, all.length));

    for (const id of held) expect(termsOf(id).needs.map(waveOf)).toContain(-1);
    for (const id of waves.flat()) {
      const { folder, needs } = termsOf(id);
      expect(needs.map(waveOf)).not.toContain(-1);
      const earliest = Math.max(-1, ...needs.map(waveOf)) + 1;
      const isFree = (wave) => wave.every((other) => other === id || !overlap(folder, termsOf(other).folder));
      expect(waveOf(id)).toBe(waves.findIndex((wave, at) => at >= earliest && isFree(wave)));
    }
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});
