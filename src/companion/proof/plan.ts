// Decides how much of the experiment a branch needs, and carries it out as narrowly as gives an answer.

import { relative } from "node:path";
import { baseTreeId } from "../../gate/case/identity.js";
import { type Change, modeOf, SUBMODULE_MODE, textsOf } from "../../model/change.js";
import { Failure } from "../../model/failure.js";
import { LOCAL_FOLDER, type RepoPath } from "../../model/paths.js";
import { listSome } from "../../model/wording.js";
import { errorCode } from "../../repo/files.js";
import { isManifestOrLockfile, isSource, isTestFile, isTestSetting } from "../../validate/file-roles.js";
import type { Plane } from "../open.js";
import { withKeptBaseline } from "./baseline-cache.js";
import type { Copy } from "./copy.js";
import { BASELINE, runExperiment, type Setup } from "./experiment.js";
import { type Findings, noFindings } from "./findings.js";
import { holdsBuiltCode } from "./ignored-files.js";
import { altersUnseenTests, findShortcuts, NO_SHORTCUTS, namedFiles } from "./shortcuts.js";
import { mayBendTests } from "./sides.js";
import { doubtStaleOutput } from "./stale-output.js";
import { allPassed, ranTests, type Test, type Trial } from "./trial.js";
import { type Bench, openTrials, type RunTrial, type Shortcuts, type Trials } from "./trials.js";
import { firstLineOf } from "./written-files.js";

export interface Question extends Omit<Bench, "copy"> {
  readonly plane: Plane;
  /** The ordinary run of the commands that run tests. */
  readonly trial: Trial;
  /** The files that it has tests in. */
  readonly resultFiles: ReadonlySet<string>;
  /** The tests that evidence names. */
  readonly named: readonly string[];
  readonly openCopy: () => Promise<Copy>;
}

type Parts = Pick<Setup, "triesNewTests" | "triesOldTests" | "needsBaseline">;

/** The changed source files that hold tests of their own, such as doctests. Those cannot be run on other code. */
export function filesWithTestsInside({ sides, ordinary, resultFiles }: Question): RepoPath[] {
  const marks = ordinary.flatMap(({ runners }) => runners.flatMap((runner) => runner.inline_tests ?? []));
  function hasTests({ path, content }: Change): boolean {
    const { before = "", after = "" } = textsOf(content) ?? {};
    return isSource(path) && (resultFiles.has(path) || marks.some((mark) => new RegExp(mark).test(before + after)));
  }
  return sides.code.filter(hasTests).map(({ path }) => path);
}

/** Whether the ordinary run had no test, where the target may have some. */
function looksEmpty({ trial, lab: { branch }, ordinary }: Question): boolean {
  const expectsResults = ordinary.some(({ results, ran }) => results !== undefined || /\bpytest\b/.test(ran.command));
  const hadTestFiles = [...branch.tree.keys(), ...branch.changes.map(({ path }) => path)].some(isTestFile);
  return !ranTests(trial) && expectsResults && hadTestFiles && allPassed(trial);
}

const losesLines = ({ content }: Change): boolean =>
  content.kind !== "text" || content.hunks.some(({ lines }) => lines.some((line) => line.startsWith("-")));

/** Whether the branch removes or replaces a dependency, as far as the lines of its manifests tell. */
const changesDependencies = ({ sides }: Question): boolean =>
  sides.code.some((change) => isManifestOrLockfile(change.path) && losesLines(change));

function runBaseline(question: Question, run: RunTrial, wanted: Shortcuts): Promise<Trial> {
  const { plane, lab, trial } = question;
  const { tree, changes } = lab.branch;
  // Only the whole suite shows whether the target's code still has its packages.
  const shortcuts = changesDependencies(question) ? NO_SHORTCUTS : wanted;
  // A branch could commit a file in the cache's place.
  const mayKeep = plane.hasPlane && ![...tree.keys()].some((path) => path.startsWith(`${LOCAL_FOLDER}/`));
  if (!mayKeep) return run(BASELINE, shortcuts);
  const commands = trial.commands.map(({ command }) => command);
  const what = [baseTreeId(tree, changes), commands, [...(shortcuts.selection ?? [])], shortcuts.runnersAlone];
  return withKeptBaseline(plane.folder, what, () => run(BASELINE, shortcuts));
}

function setUp(question: Question, parts: Parts, { run, carried }: Trials, shortcuts: Shortcuts): Setup {
  const { sides, trial } = question;
  const selected = [...(shortcuts.selection?.values() ?? [])].flat();
  const changedFiles = new Set([...sides.tests.map(({ path }) => path), ...selected]);
  const isAnyKnown = [...question.resultFiles].some((file) => changedFiles.has(file));
  // Where built code lies about, some tests may load it while others load the sources.
  const onlyChangedTestsCount = isAnyKnown && (shortcuts !== NO_SHORTCUTS || carried.some(holdsBuiltCode));
  const changesScript = sides.tests.some((change) => !isTestFile(change.path) && !isTestSetting(change));
  return {
    ...parts,
    ordinary: trial,
    run: (tree) => (tree === BASELINE ? runBaseline(question, run, shortcuts) : run(tree, shortcuts)),
    countsExitCodes: shortcuts === NO_SHORTCUTS && (changesScript || altersUnseenTests(question)),
    changesDependencies: changesDependencies(question),
    changesSources: sides.code.some(({ path }) => isSource(path)),
    mustLoadSources: ({ file }) => !onlyChangedTestsCount || changedFiles.has(file),
  };
}

async function answer(question: Question, parts: Parts, shortcuts: Shortcuts): Promise<Findings> {
  const copy = await question.openCopy();
  const trials = openTrials({ ...question, copy });
  let findings = await runExperiment(setUp(question, parts, trials, shortcuts));
  // A test may depend on another file's, or on a step of the command that was left out.
  if (shortcuts !== NO_SHORTCUTS && findings.doubts.length > 0)
    findings = await runExperiment(setUp(question, parts, trials, NO_SHORTCUTS));
  const stale = doubtStaleOutput(question, trials.carried, findings.excused.length > 0);
  if (stale && parts.triesNewTests) findings.doubts.push(stale);
  const leftOut = copy.extras.filter(({ isTooLarge }) => isTooLarge).map(({ path }) => relative(copy.checkout, path));
  if (findings.doubts.length > 0 && leftOut.length > 0)
    findings.doubts.push(`The copy lacks ${listSome(leftOut)}, for being too large.`);
  return findings;
}

/** Where only tests change, the target's own run shows which are gone or skipped, if there are names to compare. */
function mayLoseTests({ sides, trial }: Question): boolean {
  if (sides.code.length > 0) return false;
  const changesSettings = sides.tests.some(({ path }) => !isTestFile(path));
  return changesSettings || (ranTests(trial) && sides.tests.some(({ before }) => before));
}

/** No old test was tried, so each old file that the branch alters stands for its tests. */
function inconclusive({ sides }: Question, why: string): Findings {
  const altered = sides.code.length > 0 ? sides.tests.filter(mayBendTests) : [];
  const excused = altered.map(({ path }): Test => ({ file: path, titles: [], outcome: "failed" }));
  return { ...noFindings(), doubts: [why], excused };
}

/** Undefined where the ordinary run says all that there is to say. */
export async function experiment(question: Question): Promise<Findings | undefined> {
  const { sides } = question;
  const hasCode = sides.code.length > 0;
  const hasTests = sides.tests.length > 0;
  const needsEveryTest = filesWithTestsInside(question).length > 0 || looksEmpty(question);
  const parts = {
    triesNewTests: hasCode && (hasTests || namedFiles(question).size > 0),
    triesOldTests: hasCode && hasTests,
    needsBaseline: needsEveryTest || mayLoseTests(question),
  };
  if (!parts.triesNewTests && !parts.needsBaseline) return undefined;
  const submodule = sides.code.find(({ before }) => modeOf(before) === SUBMODULE_MODE)?.path;
  if (submodule)
    return inconclusive(question, `The branch changes the submodule ${submodule}, whose old code is not at hand.`);
  try {
    return await answer(question, parts, findShortcuts(question, needsEveryTest));
  } catch (error) {
    if (!(error instanceof Failure) && errorCode(error) === undefined) throw error;
    return inconclusive(question, `The checkout could not be copied. ${firstLineOf(error)}`);
  }
}
