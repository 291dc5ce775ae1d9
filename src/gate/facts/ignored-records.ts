// Finds the records that git ignores. They would pass the gate here, and be missing in every other checkout.

import { childPath, isMarkdown, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import { CONTRACT_FILE, isTaskSource, LOG_FILE, locateTaskFile } from "../../model/task-folder.js";
import { askGit, splitOutput, wouldIgnore } from "../../repo/git.js";

/** Below these folders. A task that is ignored as a whole is kept local on purpose, and is left out. */
export async function findIgnoredRecords(root: string, folders: readonly string[]): Promise<RepoPath[]> {
  const listed = await askGit(root, [
    "ls-files",
    "-z",
    "--others",
    "--ignored",
    "--exclude-standard",
    "--",
    ...folders,
  ]);
  const records = splitOutput(listed ?? "")
    .flatMap((path) => locateTaskFile(path) ?? [])
    .filter(({ file }) => isTaskSource(file) && !isMarkdown(file));
  const found: RepoPath[] = [];
  for (const [folder, ignored] of groupBy(records, ({ path }) => path)) {
    const names = ignored.map(({ file }) => file);
    const isLocal =
      names.includes(CONTRACT_FILE) &&
      (names.includes(LOG_FILE) || (await wouldIgnore(root, childPath(folder, LOG_FILE))));
    if (!isLocal) found.push(...names.map((name) => childPath(folder, name)));
  }
  return found;
}
