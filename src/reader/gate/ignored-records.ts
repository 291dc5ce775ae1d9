// Finds the records that git ignores. They would pass the gate here, and be missing in every other checkout.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../model/collections.js";
import { childPath, isMarkdown, type RepoPath } from "../../model/paths.js";
import { CONTRACT_FILE, isTaskSource, LOG_FILE, locateTaskFile } from "../../model/task-folder.js";
import { askGit, splitOutput } from "../../repo/git.js";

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
  const hasLog = (folder: string): boolean => existsSync(join(root, folder, LOG_FILE));
  return [...groupBy(records, ({ path }) => path)].flatMap(([folder, ignored]) => {
    const names = ignored.map(({ file }) => file);
    const isLocal = names.includes(CONTRACT_FILE) && (names.includes(LOG_FILE) || !hasLog(folder));
    return isLocal ? [] : names.map((name) => childPath(folder, name));
  });
}
