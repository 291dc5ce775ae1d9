// Decides how much less than the whole commands a trial may run.

import { isAbsolute } from "node:path";
import { unique } from "../../model/plain-data.js";
import { readRegularFile } from "../../repo/files.js";
import { hasTestName, isSource, isTestFile } from "../../validate/file-roles.js";
import { canSelect } from "./ask-runners.js";
import type { Question } from "./plan.js";
import { runWith, selectFiles } from "./selection.js";
import { nameTest } from "./test-names.js";
import type { Shortcuts } from "./trials.js";

export const NO_SHORTCUTS: Shortcuts = { runnersAlone: false };

/** The files of the tests that evidence names. */
export function namedFiles({ trial, named }: Question): Set<string> {
  const isNamed = named.map(nameTest);
  const tests = [...trial.tests].filter(([name]) => isNamed.some((matches) => matches(name)));
  return new Set(tests.map(([, { file }]) => file));
}

/** Whether the branch alters an old test file that has no results. A runner that we cannot ask may be running it. */
export function altersUnseenTests({ sides, resultFiles }: Question): boolean {
  const oldFiles = sides.tests.filter(({ path, before }) => before && hasTestName(path));
  return oldFiles.some(({ path }) => !resultFiles.has(runWith(path)));
}

/** The changed test files, and those that have a named test. Undefined where every test must run. */
function select(question: Question): Shortcuts["selection"] {
  const { plane, lab, sides, ordinary, isTestSide } = question;
  const selectable = ordinary.filter(
    ({ runners, ran }) => runners.length > 0 && runners.every((runner) => canSelect(runner, ran.command)),
  );
  if (selectable.length === 0) return undefined;
  const resultFiles = new Map<string, Set<string>>();
  for (const { ran, results = [] } of selectable)
    resultFiles.set(ran.command, new Set(results.map(({ file }) => file)));
  const sources = [...lab.branch.tree.keys()].filter((path) => isSource(path) && isTestSide(path));
  const texts = new Map(sources.map((path) => [path, readRegularFile(plane.folder, path)?.toString() ?? ""]));
  const selection = selectFiles(sides.tests, resultFiles, texts);
  const named = [...namedFiles(question)];
  for (const [command, files] of selection ?? []) {
    const more = named.filter((file) => resultFiles.get(command)?.has(file));
    selection?.set(command, unique([...files, ...more]));
  }
  return selection;
}

/** The runners start in the same way on every tree, unless a script differs, or a shell hands them a list of files. */
function startsAlike(question: Question): boolean {
  const { sides, ordinary } = question;
  const calls = ordinary.flatMap((one) => one.calls);
  const isTestSource = (word: string): boolean => !isAbsolute(word) && isSource(word) && isTestFile(word);
  const listsFiles = calls.some(({ argv }) => argv.some(isTestSource));
  const changesOnlyTestFiles = sides.tests.every(({ path }) => isTestFile(path));
  return calls.length > 0 && !listsFiles && changesOnlyTestFiles && !altersUnseenTests(question);
}

/** `needsEveryTest` rules out a selection. */
export function findShortcuts(question: Question, needsEveryTest: boolean): Shortcuts {
  const selection = needsEveryTest ? undefined : select(question);
  return selection || startsAlike(question) ? { selection, runnersAlone: true } : NO_SHORTCUTS;
}
