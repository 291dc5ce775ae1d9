// Turns the ordinary run and the experiment's findings into what a run records.

import { baseTreeId } from "../../gate/case/identity.js";
import { LIMITS } from "../../model/limits.js";
import { groupBy, unique } from "../../model/plain-data.js";
import { NAME_LISTS, type NamedResult, type NameList, type Proof } from "../../model/proof.js";
import { cannotFail } from "../../model/skipped-commands.js";
import { testName } from "../../model/test-results.js";
import { listSome } from "../../model/wording.js";
import { type Findings, noFindings } from "./findings.js";
import { filesWithTestsInside, type Question } from "./plan.js";
import { changesCode, mayBendTests } from "./sides.js";
import { resultOfName } from "./test-names.js";
import { allPassed, ranTests, seenIn, type Test, type Trial, testsThat } from "./trial.js";

const sortedNames = (tests: readonly Test[]): string[] => unique(tests.map(testName)).sort();

/** Such a test may fail to load without the change only because a new one beside it does. */
const passesOnTarget = (test: Test, { baseline }: Findings): boolean =>
  baseline !== undefined && seenIn(baseline, test) === "passed";

/** A failed assertion comes first, then a new test that did not load, and last the old tests beside that one. */
function strongestFirst(findings: Findings): string[] {
  const notLoaded = new Set(findings.notLoaded);
  function strengthOf(test: Test): string {
    if (!notLoaded.has(test)) return "failed";
    return passesOnTarget(test, findings) ? "beside" : "new";
  }
  const groups = groupBy(findings.failWithoutChange, strengthOf);
  return ["failed", "new", "beside"].flatMap((strength) => sortedNames(groups.get(strength) ?? []));
}

/** How each test of the ordinary run did, with the change and without it. */
function eachResult({ trial, sides }: Question, findings: Findings): Map<string, NamedResult> {
  const proven = new Set(findings.failWithoutChange);
  const notLoaded = new Set(findings.notLoaded);
  // With no change to the code, the ordinary run is also the run without it.
  const withoutChange = sides.code.length === 0 ? trial : findings.withoutChange;
  function resultOf(test: Test): NamedResult {
    if (test.outcome !== "passed") return test.outcome;
    if (proven.has(test) && !notLoaded.has(test)) return "proven";
    if (proven.has(test)) return passesOnTarget(test, findings) ? "not-shown" : "proven-by-loading";
    const passedBefore = withoutChange && findings.doubts.length === 0 && seenIn(withoutChange, test) === "passed";
    return passedBefore ? "passing" : "not-shown";
  }
  return new Map([...trial.tests].map(([name, test]) => [name, resultOf(test)]));
}

function countsOf({ commands, tests }: Trial): Pick<Proof, "passed" | "failed" | "skipped"> {
  if (!commands.some(({ results }) => results)) return { passed: null, failed: null, skipped: null };
  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome, isCommand } of tests.values()) if (!isCommand) counts[outcome]++;
  return counts;
}

function listsOf({ trial, sides }: Question, findings: Findings): Pick<Proof, NameList | "unlisted"> {
  const failing = testsThat(trial, "failed").filter(({ isCommand }) => !isCommand);
  const isUndecided = findings.doubts.length > 0 && sides.tests.some(mayBendTests);
  const tests = { ...findings, failing, undecided: isUndecided ? findings.excused : [] };
  const lists: Partial<Record<NameList, string[]>> = {};
  let unlisted: Proof["unlisted"];
  for (const list of NAME_LISTS) {
    const names = list === "failWithoutChange" ? strongestFirst(findings) : sortedNames(tests[list]);
    lists[list] = names.slice(0, LIMITS.listedTests);
    if (names.length > LIMITS.listedTests) unlisted = { ...unlisted, [list]: names.length - LIMITS.listedTests };
  }
  return { ...(lists as Record<NameList, string[]>), unlisted };
}

function statusOf({ lab }: Question, findings: Findings): Proof["experiment"] {
  if (!lab.branch.policy.proof) return "off";
  if (findings.doubts.length > 0) return "inconclusive";
  return findings.withoutChange ? "ran" : "not-needed";
}

function notesOn(question: Question, findings: Findings | undefined): string[] {
  if (!findings) return [];
  const notes = unique(findings.doubts).map((doubt, index) => (index === 0 ? `Inconclusive. ${doubt}` : doubt));
  for (const { command, said } of findings.brokenCommands)
    if (said) notes.push(`With the target's tests on the new code, \`${command}\` said: ${said}`);
  const inside = filesWithTestsInside(question);
  if (inside.length > 0)
    notes.push(
      `The tests inside ${listSome(inside, 3)} cannot be run on other code, so they are compared only by name.`,
    );
  return notes;
}

function noTestRan({ trial, lab }: Question, { targetRanTests }: Findings): Proof["noTestRan"] {
  if (!targetRanTests || ranTests(trial) || !allPassed(trial)) return undefined;
  const hasIdleScript = lab.branch.packages.some(({ scripts }) => cannotFail(scripts.get("test") ?? ""));
  return hasIdleScript || trial.commands.some(({ results }) => results) ? "none" : "unseen";
}

/**
 * `faults` say what went wrong in the ordinary run, such as a file of results that could not be read.
 * `results` has each test's own result, by its name.
 */
export function proofOf(
  question: Question,
  findings: Findings | undefined,
  faults: readonly string[],
): { proof: Proof; results: Map<string, NamedResult> } {
  const { lab, trial, sides, named } = question;
  const found = findings ?? noFindings();
  const results = eachResult(question, found);
  const unreliable = new Map(found.unreliable.map(({ test, cause }) => [testName(test), cause]));
  const lists = listsOf(question, found);
  for (const name of lists.undecided) unreliable.delete(name);
  const proof = {
    ...countsOf(trial),
    ...lists,
    oldNotLoaded: found.notLoaded.filter((test) => passesOnTarget(test, found)).length,
    unreliable: [...unreliable].slice(0, LIMITS.listedTests).map(([name, cause]) => ({ name, cause })),
    experiment: statusOf(question, found),
    notes: [...notesOn(question, findings), ...faults],
    changesCode: changesCode(sides),
    noTestRan: noTestRan(question, found),
    named: named.map((name) => ({ name, result: resultOfName(name, results) })),
    target: lab.branch.target,
    baseTree: baseTreeId(lab.branch.tree, lab.branch.changes),
  };
  return { proof, results };
}
