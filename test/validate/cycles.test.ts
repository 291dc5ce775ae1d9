// Relations that must not go round.
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkCycles } from "../../src/validate/cycles.js";
import { findingsOf } from "./in-memory.js";

function reachedFrom(start, edges) {
  const found = new Set(edges.filter(({ from }) => from === start).map(({ to }) => to));
  for (const node of found) for (const { from, to } of edges) if (from === node) found.add(to);
  return found;
}

/** The nodes that `node` reaches and that reach it again, as one string. Empty if it lies on no cycle. */
function tangleOf(node, edges) {
  const members = [...reachedFrom(node, edges)].filter((other) => reachedFrom(other, edges).has(node));
  return members.sort().join();
}

test("one finding is given for each tangle, as a plain search finds them", () => {
  const node = fc.nat(7).map(String);
  const edge = fc.record({ from: node, to: node, type: fc.constant("part_of") });
  const property = fc.property(fc.array(edge, { maxLength: 14 }), (edges) => {
    const tangles = new Set(edges.map(({ from }) => tangleOf(from, edges)).filter(Boolean));
    const places = new Map(edges.map((one) => [one, { file: "f", line: 1, column: 1 }]));
    expect(checkCycles(places, new Map())).toHaveLength(tangles.size);
  });
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each([
  [1, "d0 → d0"],
  [3, "d0 → d1 → d2 → d0"],
  [9, "d0 → d1 → d2 → d3 → d4 → d5 → … → d0"],
])("a cycle of %i is named as %s", async (length, named) => {
  const files = {};
  for (let at = 0; at < length; at++)
    files[`${at}.md`] = `---\nid: d${at}\nrelations: { type: part_of, target: d${(at + 1) % length} }\n---\n`;
  expect(await findingsOf(files)).toMatchObject([{ message: `"part_of" goes round in a cycle: ${named}.` }]);
});
