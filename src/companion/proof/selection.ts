// Chooses the test files to run, where only test files have changed.
import type { Change } from "../../model/change.js";
import { baseName, childPath, folderOf, type RepoPath } from "../../model/paths.js";
import { groupBy, unique } from "../../model/plain-data.js";
import { ROOT_PACKAGE } from "../../model/test-results.js";
import { hasTestName } from "../../validate/file-roles.js";

/** For each command, the files that it has results in. Go's are packages. */
export type ResultFiles = ReadonlyMap<string, ReadonlySet<string>>;

const IMPORT = /^\s*(?:from|import) |\bfrom ["']|\b(?:require|import)\(/;

const withoutExtension = (name: string): string => name.replace(/\.\w+$/, "");

/** What a runner is told to run for this file. `__snapshots__/pay.test.js.snap` and `pay.test.js.snapshot` belong to `pay.test.js`. */
export function runWith(path: string): string {
  if (path.endsWith("_test.go")) return folderOf(path) || ROOT_PACKAGE;
  if (!/\.snap(?:shot)?$/.test(path)) return path;
  const folder = folderOf(path).replace(/(?:^|\/)__snapshots__$/, "");
  return childPath(folder, withoutExtension(baseName(path)));
}

/** For each name that an import may mean, the files that have it: `./pay.test.js` gives `pay.test`, and `tests.test_pay` gives `test_pay`. */
function indexImports(texts: ReadonlyMap<string, string>): Map<string, { path: string }[]> {
  const mentions = [...texts].flatMap(([path, text]) => {
    const lines = text.split("\n").filter((line) => IMPORT.test(line));
    const words = lines.flatMap((line) => line.match(/[\w.-]+/g) ?? []);
    const names = unique(words.flatMap((word) => [word, withoutExtension(word), ...word.split(".")]));
    return names.map((name) => ({ name, path }));
  });
  return groupBy(mentions, ({ name }) => name);
}

/** Adds the files that may import one of these, as a test class does its base. */
function withImporters(paths: readonly string[], texts: ReadonlyMap<string, string>): string[] {
  const importers = indexImports(texts);
  const found = new Set(paths);
  // The set grows while it is walked.
  for (const path of found) {
    for (const importer of importers.get(withoutExtension(baseName(path))) ?? []) found.add(importer.path);
  }
  return [...found];
}

/**
 * For each command, the files to run. Undefined if a change is to anything else, such as a helper or a setting, which
 * could bear on any test. `texts` has the sources among the branch's tests.
 */
export function selectFiles(
  changes: readonly Change[],
  resultFiles: ResultFiles,
  texts: ReadonlyMap<RepoPath, string>,
): Map<string, string[]> | undefined {
  const deleted = new Set<string>(changes.filter(({ after }) => !after).map(({ path }) => runWith(path)));
  const changed = unique(changes.map(({ path }) => runWith(path)));
  const sources = changed.filter((path) => texts.has(path as RepoPath) && !path.endsWith(".go"));
  const wanted = unique([...changed, ...withImporters(sources, texts).map(runWith)]);

  function runs(files: ReadonlySet<string>, path: string): boolean {
    if (files.has(path)) return true;
    const wasBeside = (file: string): boolean => folderOf(file) === folderOf(path);
    return deleted.has(path) && hasTestName(path) && [...files].some(wasBeside);
  }
  const chosen = new Map(
    [...resultFiles].map(([command, files]) => [command, wanted.filter((path) => runs(files, path))]),
  );
  const claimed = new Set([...chosen.values()].flat());
  return wanted.every((path) => claimed.has(path)) ? chosen : undefined;
}
