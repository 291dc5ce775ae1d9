// Chooses the test files to run, where only test files have changed.
import type { Change } from "../../model/change.js";
import { baseName, childPath, folderOf, type RepoPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { ROOT_PACKAGE } from "../../model/test-results.js";
import { hasTestName } from "../../validate/file-roles.js";

/** For each command, the files that it has results in. Go's are packages. */
export type ResultFiles = ReadonlyMap<string, ReadonlySet<string>>;

/** `__snapshots__/pay.test.js.snap` and `pay.test.js.snapshot` belong to `pay.test.js`. */
function runWith(path: string): string {
  if (path.endsWith("_test.go")) return folderOf(path) || ROOT_PACKAGE;
  if (!/\.snap(?:shot)?$/.test(path)) return path;
  const folder = folderOf(path).replace(/(?:^|\/)__snapshots__$/, "");
  return childPath(folder, baseName(path).replace(/\.\w+$/, ""));
}

/** Adds the files that may import one of these, as a test class does its base. */
function withImporters(paths: readonly string[], texts: ReadonlyMap<string, string>): string[] {
  const found = new Set(paths);
  // The set grows while it is walked.
  for (const path of found) {
    const stem = baseName(path)
      .replace(/\.\w+$/, "")
      .replace(/[^\w]/g, "\\$&");
    const imports = new RegExp(`\\b(?:from|import|require)\\b.{0,200}?[\\s./'"]${stem}(?![\\w/-])`);
    for (const [other, text] of texts) if (imports.test(text)) found.add(other);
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
