// Finds the records that git ignores or rewrites. They would pass the gate here, and fail it in another checkout.

import { childPath, isMarkdown, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import {
  CLOSEOUT_FILE,
  CONTRACT_FILE,
  EVIDENCE_FILE,
  isTaskSource,
  LOG_FILE,
  locateTaskFile,
  TASKS_FOLDER,
} from "../../model/task-folder.js";
import { findRewritten } from "../../repo/attributes.js";
import { askGit, MOST_PATH_ARGUMENTS, splitOutput, wouldIgnore } from "../../repo/git.js";
import { listFilesBelow } from "../../repo/task-folders.js";
import type { UnstoredRecord } from "../case/facts.js";

const RECORD_FILES = [
  LOG_FILE,
  CONTRACT_FILE,
  "receipt.executor.yaml",
  "receipt.qa.yaml",
  EVIDENCE_FILE,
  CLOSEOUT_FILE,
];

function isRecord(path: string): path is RepoPath {
  const file = locateTaskFile(path)?.file;
  return file !== undefined && isTaskSource(file) && !isMarkdown(file);
}

/** The folders of the tasks that are ignored as a whole. Those are kept local on purpose. */
async function localFolders(root: string, ignored: readonly RepoPath[]): Promise<Set<string | undefined>> {
  const records = ignored.flatMap((path) => locateTaskFile(path) ?? []);
  const local = new Set<string>();
  for (const [folder, located] of groupBy(records, ({ path }) => path)) {
    const names = located.map(({ file }) => file);
    if (!names.includes(CONTRACT_FILE)) continue;
    if (names.includes(LOG_FILE) || (await wouldIgnore(root, childPath(folder, LOG_FILE)))) local.add(folder);
  }
  return local;
}

/** `listingIgnored` gives git's list of the ignored files, which may hold more than records. */
async function findAmong(
  root: string,
  paths: readonly string[],
  listingIgnored: Promise<string | undefined>,
): Promise<UnstoredRecord[]> {
  const records = paths.filter(isRecord);
  const [listed = "", rewritten] = await Promise.all([listingIgnored, findRewritten(root, records)]);
  const ignored = splitOutput(listed).filter(isRecord);
  const local = await localFolders(root, ignored);
  const filtered = records.filter((path) => rewritten.has(path) && !ignored.includes(path));
  const found = [...ignored.map((path) => ({ path })), ...filtered.map((path) => ({ path, by: rewritten.get(path) }))];
  return found.filter(({ path }) => !local.has(locateTaskFile(path)?.path));
}

/** Among the records that lie below these folders. Given many, it may find those of other tasks too. */
export async function findUnstoredRecords(root: string, folders: readonly string[]): Promise<UnstoredRecord[]> {
  if (folders.length === 0) return [];
  const searched = folders.length > MOST_PATH_ARGUMENTS ? [TASKS_FOLDER] : folders;
  const ignored = askGit(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", ...searched]);
  const paths = folders.flatMap((folder) => listFilesBelow(root, folder).map((name) => `${folder}/${name}`));
  return findAmong(root, paths, ignored);
}

/** Among the records that a task may come to have once it is active. */
export function foreseeUnstoredRecords(root: string, id: string): Promise<UnstoredRecord[]> {
  const paths = RECORD_FILES.map((name) => `${TASKS_FOLDER}/active/${id}/${name}`);
  const input = paths.map((path) => `${path}\0`).join("");
  return findAmong(root, paths, askGit(root, ["check-ignore", "-z", "--stdin"], { input, patterns: true }));
}
