// How far evidence shows a criterion, for a task that lives in memory.
import { expect, test } from "vitest";
import { loggedFile } from "../../src/gate/case/touched-files.js";
import { sha256 } from "../../src/parse/source.js";
import { coverCriteria, evidenceRows } from "../../src/render/task/evidence.js";
import { verdictWithout } from "../../src/report/gather/ignored-records.js";
import { CODE, failedChecks, working } from "../support/desk.js";

const CRITERION = "It waits";
const newDesk = () => working("low", { target_files: ["**"], acceptance_tests: [CRITERION] });
const workOf = (desk) => ({ risk: "low", files: desk.branch().changes.map(loggedFile) });

/** Lists items, by default as claims that keep no file. */
function list(desk, ...items) {
  const common = {
    kind: "generated-result",
    role: "acceptance",
    storage: "regenerable",
    availability: "available",
    producer: { command: "npm test", environment: { os: "a", arch: "b", device: "c", toolchain: "d" } },
    claim: "So it is",
    acceptance_links: [CRITERION],
    accessibility_text: "So it is",
  };
  const listed = items.map((item, index) => ({ ...common, evidence_id: `e${index}`, ...item }));
  desk.records.set(
    "evidence.yaml",
    JSON.stringify({ schema_version: 2, evidence_set_id: "s", task_id: "t1", items: listed }),
  );
  return desk;
}

/** A task whose criterion rests on one test for each result. */
function tested(...results) {
  const named = results.map((result, index) => ({ name: `a.test.js > case ${index}`, result }));
  const desk = list(newDesk(), ...named.map(({ name }) => ({ test: name })));
  for (const [index, { name }] of named.entries())
    desk.log({ type: "evidence", id: `e${index}`, sha256: sha256(name) });
  const { tree, head, commands, environment } = desk.verify().events.pop();
  const lists = {
    failing: [],
    failWithoutChange: [],
    brokenByChange: [],
    notLoaded: [],
    brokenNotLoaded: [],
    oldNotLoaded: 0,
    undecided: [],
    newlySkipped: [],
    removed: [],
  };
  const counts = { passed: 1, failed: 0, skipped: 0, unreliable: [], notes: [], changesCode: true };
  const tests = { ...lists, ...counts, experiment: "ran", named, target: "main", baseTree: "base" };
  const run = { tree, head, commands, environment, edited: [], created: [], tests };
  return desk.log({ type: "run", ...run, work: workOf(desk) });
}

function criterionOf(task, setting) {
  return coverCriteria(task.contract, evidenceRows(task, new Map(), setting)).criteria[0];
}
const inReport = (desk) => criterionOf(desk.task(), { verdict: desk.verdict() });
const onSite = (desk) => criterionOf(desk.task(), {});

test.each([
  [["proven"], "proven", "Proven", false],
  [["proven-by-loading"], "proven", "Proven, but only by a failure to load", false],
  [["passing", "proven-by-loading", "proven"], "proven", "Proven", false],
  [["not-shown", "passing"], "passing", "Passing, also without this change", false],
  [["not-shown"], "not-shown", "Not shown: its test may pass without this change", false],
  [["proven", "failed"], "failed", "Its test fails", true],
  [["proven", "skipped"], "failed", "Its test was skipped", true],
  [["missing"], "failed", "Its test does not exist", true],
])("tests that are %j leave a criterion %s", (results, state, stateWords, gap) => {
  const desk = tested(...results);
  expect(inReport(desk)).toMatchObject({ state, stateWords, gap });
  expect(onSite(desk)).toMatchObject({ state, stateWords: `${stateWords} (as last run)`, gap });
});

test("a result for other code proves nothing in a report, and the site says what its log knows", () => {
  const desk = tested("proven").edit();
  expect(inReport(desk)).toMatchObject({ state: "not-shown", gap: true });
  expect(onSite(desk).stateWords).toBe("Proven (as last run)");
  desk.log({ type: "paused", cause: "gate", detail: "", work: workOf(desk) });
  expect(onSite(desk).stateWords).toBe("Proven (before the last change to the code)");
});

test("the gate holds an item to the test that was logged", () => {
  const desk = tested("proven");
  expect(failedChecks(desk.verdict())).not.toContain("evidence");
  const { checks } = list(desk, { test: "a.test.js > an easier one" }).verdict();
  const check = checks.find(({ id }) => id === "evidence");
  expect(check).toMatchObject({ passed: false, detail: expect.stringContaining("no longer names the test") });
  expect(failedChecks(list(desk, {}).verdict())).toContain("evidence");
});

test("a report names no test from a record that git ignores", () => {
  const desk = tested("proven");
  const without = (name, task) => JSON.stringify(verdictWithout(desk.verdict(), task, [name]));
  const unlisted = { ...desk.task(), evidence: [] };
  expect(JSON.parse(without("evidence.yaml", unlisted)).namedTests).toEqual([]);
  expect(without("events.jsonl", unlisted)).not.toContain("case 0");
});

function claimed(item = {}) {
  const desk = list(newDesk(), item);
  return desk.log({ type: "evidence", id: "e0", sha256: "0", work: workOf(desk) });
}

test.each([
  ["an edit to the code", (desk) => desk.edit(), true],
  ["a new file of code", (desk) => desk.edit("src/more.js"), true],
  ["an edit that is undone", (desk) => desk.files.delete(CODE), true],
  ["an edit to a document", (desk) => desk.edit("docs/waits.md"), false],
  ["an edit to its own file", (desk) => desk.edit("out/waits.csv"), false],
])("whether a claim is older than %s", (_name, change, isOlder) => {
  const desk = claimed();
  list(desk, {}, { artifact: { path: "out/waits.csv" }, acceptance_links: [] });
  change(desk);
  const words = isOlder ? "Claimed (before the last change to the code)" : "Claimed";
  expect(inReport(desk).stateWords).toBe(words);
  expect(onSite(desk).stateWords).toBe("Claimed");
  expect(onSite(desk.log({ type: "paused", cause: "gate", detail: "", work: workOf(desk) })).stateWords).toBe(words);
});

test("nothing is said of age where the log cannot tell, or of what was expected", () => {
  expect(inReport(list(newDesk(), {}).edit()).stateWords).toBe("Claimed");
  expect(inReport(claimed({ kind: "golden" }).edit()).items[0].outdated).toBe(false);
  const desk = claimed().edit();
  const task = desk.task();
  const events = task.log.events.map(({ work: _work, ...event }) => ({ ...event, version: 1 }));
  expect(criterionOf({ ...task, log: { events } }, { verdict: desk.verdict() }).stateWords).toBe("Claimed");
});
