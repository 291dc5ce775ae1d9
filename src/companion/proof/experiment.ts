// The experiment: which trees to run, in which order, and what follows from the results. It starts nothing itself.
import { inCode } from "../../gate/checks/wording.js";
import type { UnreliableCause } from "../../model/proof.js";
import { testName } from "../../model/test-results.js";
import { listSome } from "../../model/wording.js";
import { type Findings, noFindings } from "./findings.js";
import type { Age, Mix } from "./sides.js";
import {
  allPassed,
  type CommandResult,
  commandAsTest,
  isFailure,
  ranTests,
  seenIn,
  type Test,
  type Trial,
  testsThat,
} from "./trial.js";

/** A mix, or some tests on code whose sources have been spoiled. */
export type Tree = Mix | { readonly code: "spoiled"; readonly tests: Age };

export interface Setup {
  /** The branch's tests on the branch's code, as they have just run. */
  readonly ordinary: Trial;
  run(tree: Tree): Promise<Trial>;
  /** Whether the branch's tests are to be run on the target's code, and the target's tests on the branch's. */
  readonly triesNewTests: boolean;
  readonly triesOldTests: boolean;
  /** Whether the target must be run in any case, to compare its tests with the branch's by name. */
  readonly needsBaseline: boolean;
  /** Whether a command that fails on the target's tests counts, even if no test that it names has failed. */
  readonly countsExitCodes: boolean;
  /** The installed packages are the branch's, so the target's code may lack one. */
  readonly changesDependencies: boolean;
  readonly changesSources: boolean;
  /** Tells the tests that must load the copy's sources, if "no test needs the change" is to be believed. */
  mustLoadSources(test: Test): boolean;
}

export const BASELINE: Mix = { code: "old", tests: "old" };
const WITHOUT_CHANGE: Mix = { code: "old", tests: "new" };
const OLD_TESTS: Mix = { code: "new", tests: "old" };
const CONTROL: Mix = { code: "new", tests: "new" };

const ANOTHER_COPY =
  "The tests give the same results when the sources are spoiled, so they may load a built or installed copy of the code. If they need a build, make it part of the test command.";

/** Keeps the tests that meet the condition, and notes the others as unreliable. */
function sift(tests: readonly Test[], holds: (test: Test) => boolean, cause: UnreliableCause, findings: Findings) {
  for (const test of tests) if (!holds(test)) findings.unreliable.push({ test, cause });
  return tests.filter(holds);
}

/** The commands that gave results in `reference`, and here failed before they gave any. */
function silentCommands(trial: Trial, reference: Trial) {
  const gaveResults = new Set(reference.commands.filter(({ results }) => results).map(({ command }) => command));
  return trial.commands.filter(({ command, passed, results }) => gaveResults.has(command) && !passed && !results);
}

/** `where` starts the sentence. */
function doubtSilentCommands(trial: Trial, { ordinary }: Setup, where: string, findings: Findings): void {
  const silent = silentCommands(trial, ordinary).map(({ command }) => inCode(command));
  if (silent.length > 0) findings.doubts.push(`${where}, ${listSome(silent)} fails before any test runs.`);
}

const failedWithNoTest = ({ passed, results }: CommandResult): boolean =>
  !passed && results?.every(({ outcome }) => outcome !== "failed") === true;

/** A failure is the change's doing only if the branch itself passes in the same copy. */
async function passInCopy(setup: Setup, tests: readonly Test[], findings: Findings): Promise<Test[]> {
  if (tests.length === 0) return [];
  const control = await setup.run(CONTROL);
  const sound = sift(tests, (test) => seenIn(control, test) === "passed", "fails-in-copy", findings);
  const said = control.commands.find(({ passed }) => !passed)?.said;
  const words = "Tests that pass in the checkout do not pass in a copy of it.";
  if (sound.length < tests.length) findings.doubts.push(said ? `${words} There it said: ${said}` : words);
  return sound;
}

async function failAgain(setup: Setup, tree: Mix, tests: readonly Test[], findings: Findings): Promise<Test[]> {
  if (tests.length === 0) return [];
  const again = await setup.run(tree);
  return sift(tests, (test) => isFailure(seenIn(again, test)), "flips", findings);
}

/** Whether these tests load the copy's sources: spoiling those must change a result. */
async function loadSources(setup: Setup, age: Age, tests: readonly Test[], reference: Trial): Promise<boolean> {
  if (tests.length === 0 || !setup.changesSources) return true;
  const spoiled = await setup.run({ code: "spoiled", tests: age });
  const differs = (test: Test): boolean => {
    const seen = seenIn(spoiled, test);
    return isFailure(seen) && seen !== seenIn(reference, test);
  };
  return tests.some(differs) || silentCommands(spoiled, reference).length > 0;
}

async function tryNewTests(setup: Setup, baseline: () => Promise<Trial>, findings: Findings): Promise<void> {
  const trial = await setup.run(WITHOUT_CHANGE);
  findings.withoutChange = trial;
  doubtSilentCommands(trial, setup, "On the target's code", findings);

  const passing = testsThat(setup.ordinary, "passed");
  const failing = passing.filter((test) => isFailure(seenIn(trial, test)));
  if (failing.length === 0) {
    const tried = passing.filter((test) => setup.mustLoadSources(test) && seenIn(trial, test) === "passed");
    if (!(await loadSources(setup, "new", tried, trial))) findings.doubts.push(ANOTHER_COPY);
    return;
  }
  const sound = await passInCopy(setup, failing, findings);
  const steady = await failAgain(setup, WITHOUT_CHANGE, sound, findings);
  const isUnloaded = (test: Test): boolean => seenIn(trial, test) === "unloaded";
  // Without a failed assertion, the cause may be that the target's code does not work here at all.
  const isVague = (test: Test): boolean => test.isCommand === true || isUnloaded(test);
  const target = steady.some(isVague) ? await baseline() : undefined;
  if (setup.changesDependencies && target && !allPassed(target)) {
    findings.doubts.push("The branch changes dependencies, and the target's tests fail with those that are installed.");
    return;
  }
  const failsAlike = (test: Test): boolean =>
    target !== undefined && isVague(test) && seenIn(target, test) === seenIn(trial, test);
  findings.failWithoutChange = sift(steady, (test) => !failsAlike(test), "fails-on-target", findings);
  findings.notLoaded = findings.failWithoutChange.filter(isUnloaded);
}

/** An old test that fails on the target too says nothing of the change, unless that is the copy's fault. */
async function explainFailuresOnTarget(setup: Setup, failed: readonly Test[], trial: Trial, findings: Findings) {
  for (const test of failed) findings.unreliable.push({ test, cause: "fails-on-target" });
  const suspects = failed.filter((test) => !isFailure(seenIn(setup.ordinary, test)));
  findings.excused = suspects;
  const files = new Set(suspects.map(({ file }) => file));
  const inTheirFiles = (tests: Iterable<Test>): Test[] => [...tests].filter(({ file }) => files.has(file));
  const neighbours = inTheirFiles(testsThat(setup.ordinary, "passed"));
  const sound = await passInCopy(setup, neighbours, findings);
  if (sound.length < neighbours.length) return;
  // A command that fails either way cannot fail differently.
  const named = inTheirFiles(trial.tests.values()).filter(({ isCommand }) => !isCommand);
  const isLoaded = await loadSources(setup, "old", named, trial);
  if (!isLoaded) findings.doubts.push(ANOTHER_COPY);
}

async function tryOldTests(setup: Setup, baseline: () => Promise<Trial>, findings: Findings): Promise<Trial> {
  const trial = await setup.run(OLD_TESTS);
  const failed = testsThat(trial, "failed");
  const unexplained = setup.countsExitCodes ? trial.commands.filter(failedWithNoTest) : [];
  if (failed.length === 0 && unexplained.length === 0) return trial;
  const target = await baseline();
  const silent = silentCommands(trial, target).map(commandAsTest);
  const commands = [...silent, ...unexplained.map(commandAsTest)];
  const held = [...testsThat(target, "passed"), ...commands.filter((test) => seenIn(target, test) === "passed")];
  // A title that is made from the code may be another on the target, where nothing failed.
  const isTargetGreen = allPassed(target);
  const retitled = failed.filter((test) => isTargetGreen && test.titles.length > 0 && !seenIn(target, test));
  const broken = [...held.filter((test) => isFailure(seenIn(trial, test))), ...retitled];
  findings.brokenByChange = await failAgain(setup, OLD_TESTS, broken, findings);
  const isUnloaded = (test: Test): boolean => silent.includes(test) || seenIn(trial, test) === "unloaded";
  findings.brokenNotLoaded = findings.brokenByChange.filter(isUnloaded);
  const brokenCommands = new Set(findings.brokenByChange.filter(({ isCommand }) => isCommand).map(testName));
  findings.brokenCommands = trial.commands.filter(({ command }) => brokenCommands.has(command));
  doubtSilentCommands(target, setup, "On the target", findings);
  const failedBefore = failed.filter((test) => isFailure(seenIn(target, test)));
  await explainFailuresOnTarget(setup, failedBefore, trial, findings);
  return trial;
}

function compareNames(ordinary: Trial, old: Trial, findings: Findings): void {
  // Where a command no longer gives results, its tests' names are not known.
  const stillGivesResults = (command: string): boolean =>
    ordinary.commands.some((ran) => ran.command === command && ran.results);
  const comparable = old.commands.filter(({ command }) => stillGivesResults(command));
  const names = new Set(comparable.flatMap(({ results = [] }) => results.map(testName)));
  const before = [...old.tests].filter(([name, { titles }]) => names.has(name) && titles.length > 0);
  const oldTests = before.map(([, test]) => test);
  findings.removed = oldTests.filter((test) => seenIn(ordinary, test) === undefined);
  findings.newlySkipped = oldTests.filter((test) => test.outcome !== "skipped" && seenIn(ordinary, test) === "skipped");
  findings.targetRanTests = ranTests(old);
}

export async function runExperiment(setup: Setup): Promise<Findings> {
  const findings = noFindings();
  async function baseline(): Promise<Trial> {
    findings.baseline ??= await setup.run(BASELINE);
    return findings.baseline;
  }
  if (setup.triesNewTests) await tryNewTests(setup, baseline, findings);
  const onNewCode = setup.triesOldTests ? await tryOldTests(setup, baseline, findings) : undefined;
  if (setup.needsBaseline) await baseline();
  // The target's tests have the same names on either code.
  const old = findings.baseline ?? onNewCode;
  if (old) compareNames(setup.ordinary, old, findings);
  return findings;
}
