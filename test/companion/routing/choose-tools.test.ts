// The choice of an executor and a reviewer for a contract.
import fc from "fast-check";
import { expect, test } from "vitest";
import { routeContract } from "../../../src/companion/routing/choose-tools.js";
import { Fields } from "../../../src/parse/fields.js";

const profile = (rank, changes) => ({
  capabilities: ["editing", "independent_review"],
  reasoning_levels: ["standard", "high"],
  complexity_bands: ["routine", "demanding"],
  preference_rank: rank,
  ...changes,
});
const TAXONOMY = {
  version: 2,
  zones: { code: { required_capabilities: ["editing"] } },
  axes: { breadth: "", depth: "" },
  axis_levels: ["low", "high"],
  complexity_bands: {
    order: ["routine", "demanding"],
    default: "routine",
    rules: { deep: { band: "demanding", at_or_above: "high", minimum_count: 1, restrict_to_axes: ["depth"] } },
  },
  reasoning_levels: ["standard", "high", "utmost"],
  reasoning_escalation_threshold: "high",
  profile_preferences: { complexity_reasoning: { routine: "standard", demanding: "high" } },
  review_depth_floor: { high: "high" },
};
const TOOLS = {
  second: { family: "two", profiles: { general: profile(2) } },
  first: { family: "one", profiles: { general: profile(1) } },
  cousin: { family: "One", profiles: { general: profile(1) } },
};
const DEEP = { routing_axes: ["breadth=low", "Depth = HIGH"] };

function route(contract = {}, { tools = TOOLS, enabled = Object.keys(tools), profiles = [], afresh } = {}) {
  const fields = new Fields({ routing_zone: "code", routing_axes: ["breadth=high", "depth=low"], ...contract });
  const local = { enabled, defaults: {}, profiles: new Map(profiles) };
  return routeContract({ routing_taxonomy: TAXONOMY, tools }, local, fields, afresh);
}

test("the best rank executes, a tie goes to the first declared, and another family reviews", () => {
  const { executors, executor, reviewer } = route();
  expect(executors.map(({ tool }) => tool)).toEqual(["first", "cousin", "second"]);
  expect(executor.tool).toBe("first");
  expect(reviewer.tool).toBe("second");
});

test("the band sets the executor's reasoning, and the risk the reviewer's", () => {
  expect(route({ risk: "high" })).toMatchObject({
    band: "routine",
    rules: [],
    executor: { reasoning: "standard" },
    reviewer: { reasoning: "high" },
  });
  expect(route(DEEP)).toMatchObject({
    band: "demanding",
    rules: [{ rule: "deep", axes: ["depth"] }],
    executor: { reasoning: "high" },
    reviewer: { reasoning: "standard" },
  });
});

const only = (changes) => ({ tools: { only: { profiles: { general: profile(1, changes) } } } });

test.each([
  ["it is not enabled in this checkout", {}, { ...only(), enabled: [] }],
  ["the profile is not enabled in this checkout", {}, { ...only(), profiles: [["only", ["other"]]] }],
  ["it declares no profile", {}, { tools: { only: {} } }],
  ["it lacks editing", {}, only({ capabilities: [] })],
  ["it does not take demanding work", DEEP, only({ complexity_bands: ["routine"] })],
  ["it has no reasoning level at or above high", DEEP, only({ reasoning_levels: ["standard"] })],
  ["it has no reasoning level utmost at or above standard", { routing_reasoning_level: "utmost" }, only()],
  ["the contract assigns the profile other", { routing_profile: "other" }, only()],
  ["it needs a written routing_rationale", {}, only({ requires_rationale: true })],
])("a profile is rejected where %s", (rejection, contract, options) => {
  expect(route(contract, options)).toMatchObject({
    executor: undefined,
    executors: [{ rejections: [rejection] }],
    reviewers: [],
  });
});

test("reasoning above the threshold needs a rationale that the router did not write", () => {
  const costly = only({ reasoning_levels: ["utmost"] });
  expect(route({ routing_rationale: "Routed: it ranks first." }, costly).executor).toBeUndefined();
  expect(route({ routing_rationale: "A proof." }, costly).executor.reasoning).toBe("utmost");
});

test("a tool that the contract names wins, unless it is pending or the contract is routed afresh", () => {
  const named = { preferred_tool: "second", review_tool: "cousin" };
  expect(route(named)).toMatchObject({ executor: { tool: "second" }, reviewer: { tool: "cousin" } });
  expect(route(named, { enabled: ["first"] }).executor).toBeUndefined();
  expect(route(named, { afresh: true }).executor.tool).toBe("first");
  expect(route({ preferred_tool: "pending" }).executor.tool).toBe("first");
});

test.each([
  [{ routing_zon: "code" }, '"routing_zon" is not a known routing key'],
  [{ routing_axes: ["breadth=low"], routing_zone: "" }, "must give the zone, depth"],
  [{ routing_axes: ["breadth=low", "depth=low", "depth=high"] }, "depth is given twice"],
  [{ routing_axes: ["breadth=low", "depth=vast"] }, '"vast" is not a known axis level'],
  [{ ...DEEP, routing_complexity_band: "routine" }, "is routine, but the rest of it gives demanding"],
  [{ routing_policy_version: "1" }, "is 1, but the rest of it gives 2"],
  [{ preferred_tool: "first", routing_profile_tool: "second" }, "is second, but the rest of it gives first"],
  [{ review_tool: "third" }, '"third" is not a known tool'],
])("the contract %j is refused", (contract, message) => {
  expect(() => route(contract)).toThrow(message);
});

test("a word that the taxonomy does not define is refused in a profile too", () => {
  expect(() => route({}, only({ complexity_bands: ["easy"] }))).toThrow("not a known band in the configuration");
});

test("whatever the tools, each role goes to the best enabled one, and no family reviews its own work", () => {
  const anyTool = fc.record({ family: fc.constantFrom("a", "b", undefined), rank: fc.nat(3), isEnabled: fc.boolean() });
  const property = fc.property(fc.array(anyTool, { maxLength: 5 }), (generated) => {
    const all = generated.map((tool, at) => ({ ...tool, name: `tool${at}` }));
    const tools = Object.fromEntries(
      all.map(({ name, family, rank }) => [name, { family, profiles: { general: profile(rank) } }]),
    );
    const usable = all.filter(({ isEnabled }) => isEnabled).sort((left, right) => left.rank - right.rank);
    const [best] = usable;
    const independent = usable.find(({ family }) => family && best.family && family !== best.family);
    const { executor, reviewer } = route({}, { tools, enabled: usable.map(({ name }) => name) });
    expect(executor?.tool).toBe(best?.name);
    expect(reviewer?.tool).toBe(independent?.name);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});
