// Decides how much of the experiment a branch needs, and carries it out as narrowly as gives an answer.

import { baseTreeId } from "../../gate/case/identity.js";
import { type Change, modeOf, SUBMODULE_MODE, textsOf } from "../../model/change.js";
import { Failure } from "../../model/failure.js";
import { LOCAL_FOLDER, type RepoPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { listSome } from "../../model/wording.js";
import { errorCode, readRegularFile } from "../../repo/files.js";
import { isManifestOrLockfile, isSource, isTestFile } from "../../validate/file-roles.js";
import type { Plane } from "../open.js";
import { withKeptBaseline } from "./baseline-cache.js";
import type { Copy } from "./copy.js";
import { BASELINE, type Findings, noFindings, runExperiment, type Setup } from "./experiment.js";
import { selectFiles } from "./selection.js";
import { nameTest } from "./test-names.js";
import { ranTests, type Trial } from "./trial.js";
import { type Bench, openTrials, type Selection } from "./trials.js";
import { firstLineOf } from "./written-files.js";

export interface Question extends Omit<Bench, "copy"> {
  readonly plane: Plane;
  /** The ordinary run of the commands that run tests. */
  readonly trial: Trial;
  /** The tests that evidence names. */
  readonly named: readonly string[];
  readonly openCopy: () => Promise<Copy>;
}

/** The changed source files that hold tests of their own, such as doctests. Those cannot be run on other code. */
export function filesWithTestsInside({ sides, trial, ordinary }: Question): RepoPath[] {
  const resultFiles = new Set([...trial.tests.values()].map(({ file }) => file));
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
  return !ranTests(trial) && expectsResults && hadTestFiles && trial.commands.every(({ passed }) => passed);
}

function namedFiles({ trial, named }: Question): Set<string> {
  const isNamed = named.map(nameTest);
  const tests = [...trial.tests].filter(([name]) => isNamed.some((matches) => matches(name)));
  return new Set(tests.map(([, { file }]) => file));
}

/** The changed test files, and those that have a named test. Undefined where every test must run. */
function select(question: Question, alsoWanted: ReadonlySet<string>): Selection | undefined {
  const { plane, lab, sides, ordinary, isTestSide } = question;
  const selectable = ordinary.filter(({ runners }) => runners.length > 0 && runners.every((runner) => runner.select));
  if (selectable.length === 0) return undefined;
  const resultFiles = new Map(
    selectable.map(({ ran, results = [] }) => [ran.command, new Set(results.map(({ file }) => file))]),
  );
  const sources = [...lab.branch.tree.keys()].filter((path) => isSource(path) && isTestSide(path));
  const texts = new Map(sources.map((path) => [path, readRegularFile(plane.folder, path)?.toString() ?? ""]));
  const selection = selectFiles(sides.tests, resultFiles, texts);
  for (const [command, files] of selection ?? []) {
    const more = [...alsoWanted].filter((file) => resultFiles.get(command)?.has(file));
    selection?.set(command, unique([...files, ...more]));
  }
  return selection;
}

const losesLines = ({ content }: Change): boolean =>
  content.kind !== "text" || content.hunks.some(({ lines }) => lines.some((line) => line.startsWith("-")));

function setupFor(question: Question, run: ReturnType<typeof openTrials>, selection: Selection | undefined) {
  const { plane, lab, sides, trial } = question;
  const { tree, changes } = lab.branch;
  // A branch could commit a file in the cache's place.
  const mayKeep = plane.hasPlane && ![...tree.keys()].some((path) => path.startsWith(`${LOCAL_FOLDER}/`));
  const changesDependencies = sides.code.some((change) => isManifestOrLockfile(change.path) && losesLines(change));
  const changedFiles = new Set([...sides.tests.map(({ path }) => path), ...[...(selection?.values() ?? [])].flat()]);
  const isAnyKnown = [...trial.tests.values()].some(({ file }) => changedFiles.has(file));

  function runBaseline(): Promise<Trial> {
    // Only the whole suite shows whether the target's code still has its packages.
    const chosen = changesDependencies ? undefined : selection;
    const what = [baseTreeId(tree, changes), trial.commands.map(({ command }) => command), [...(chosen ?? [])]];
    return mayKeep ? withKeptBaseline(plane.folder, what, () => run(BASELINE, chosen)) : run(BASELINE, chosen);
  }
  return {
    ordinary: trial,
    run: (wanted) => (wanted === BASELINE ? runBaseline() : run(wanted, selection)),
    changesDependencies,
    changesSources: sides.code.some(({ path }) => isSource(path)),
    isChanged: ({ file }) => !isAnyKnown || changedFiles.has(file),
  } satisfies Partial<Setup>;
}

async function answer(
  question: Question,
  parts: Pick<Setup, "triesNewTests" | "triesOldTests" | "needsBaseline">,
  isWhole: boolean,
) {
  const copy = await question.openCopy();
  const run = openTrials({ ...question, copy });
  const selection = isWhole ? undefined : select(question, namedFiles(question));
  let findings = await runExperiment({ ...setupFor(question, run, selection), ...parts });
  // A test may depend on another file's, or on a step of the command that was left out.
  if (selection && findings.doubts.length > 0)
    findings = await runExperiment({ ...setupFor(question, run, undefined), ...parts });
  const leftOut = copy.extras.filter(({ isTooLarge }) => isTooLarge).map(({ path }) => path);
  if (findings.doubts.length > 0 && leftOut.length > 0)
    findings.doubts.push(`The copy lacks ${listSome(leftOut)}, for being too large.`);
  return findings;
}

const inconclusive = (why: string): Findings => ({ ...noFindings(), doubts: [why] });

/** Undefined where the ordinary run says all that there is to say. */
export async function experiment(question: Question): Promise<Findings | undefined> {
  const { sides, trial } = question;
  const hasBothSides = sides.code.length > 0 && sides.tests.length > 0;
  const isWhole = filesWithTestsInside(question).length > 0 || looksEmpty(question);
  // Where only tests change, the target's own run shows which are gone or skipped.
  const altersOnlyTests = sides.code.length === 0 && sides.tests.some(({ before }) => before);
  const parts = {
    triesNewTests: hasBothSides || (sides.code.length > 0 && namedFiles(question).size > 0),
    triesOldTests: hasBothSides,
    needsBaseline:
      isWhole || (altersOnlyTests && (ranTests(trial) || sides.tests.some(({ path }) => !isTestFile(path)))),
  };
  if (!Object.values(parts).includes(true)) return undefined;
  const submodule = sides.code.find(({ before, after }) =>
    [before, after].some((one) => modeOf(one) === SUBMODULE_MODE),
  );
  if (submodule)
    return inconclusive(`The branch changes the submodule ${submodule.path}, whose old code is not at hand.`);
  try {
    return await answer(question, parts, isWhole);
  } catch (error) {
    if (!(error instanceof Failure) && errorCode(error) === undefined) throw error;
    return inconclusive(`The checkout could not be copied. ${firstLineOf(error)}`);
  }
}
