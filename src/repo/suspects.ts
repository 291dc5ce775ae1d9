// Finds the paths whose files may differ from the index.

import { join } from "node:path";
import type { Version } from "../model/change.js";
import { childPath, folderOf, type RepoPath } from "../model/paths.js";
import { unique } from "../model/plain-data.js";
import { CONTRACT_FILE, LOG_FILE, TASKS_FOLDER, type TaskFolder } from "../model/task-folder.js";
import type { Checkout } from "./checkout.js";
import { listFolder, pathWithin } from "./files.js";
import { git, MOST_PATH_ARGUMENTS, splitOutput } from "./git.js";
import { parseStaged, versionOf } from "./trees.js";

interface Suspect {
  readonly staged: Version;
  /** It may be absent on purpose. */
  readonly sparse?: boolean;
  /** A submodule whose files differ from its own commit. */
  readonly editedInside?: boolean;
}

/** By git's own path. */
export type Suspects = Map<string, Suspect>;

const PLAIN_RECORDS = ["*.md", "*.jsonl", "*/receipt*.yaml", "*/evidence.yaml", "*/task-closeout.yaml"].map(
  (pattern) => `:(exclude)${TASKS_FOLDER}/${pattern}`,
);
const isPlainRecord = (path: string): boolean => /\/(?:\.gitkeep|evidence\/.+)$/.test(path);
const CONTRACT_ENDING = `/${CONTRACT_FILE}`;
const DORMANT = ["queue", "done", "archive"];
/** For each kind of entry in the output of `git status`. */
const FIELDS_BEFORE_PATH: Readonly<Record<string, number>> = { "?": 1, "1": 8, u: 10 };

/** Build output in a submodule is commonly hidden with `ignore = untracked`. No setting hides an edit. */
async function showsUntracked(top: string, submodule: string): Promise<boolean> {
  const status = await git(top, ["status", "--porcelain=v2", "--untracked-files=all", "--", submodule]);
  return /^1 .. S..U /.test(status.toString());
}

/**
 * Entries are "? path", "1 XY sub mH mI mW hH hI path", or "u" with two more fields. Y is the work tree's state.
 * For a submodule, `sub` is "S" and a letter or a dot each for a new commit, edited files and untracked files.
 */
async function askStatus(top: string, paths: readonly string[]): Promise<Suspects> {
  const output = await git(top, [
    "status",
    "--porcelain=v2",
    "-z",
    "--untracked-files=all",
    "--no-renames",
    "--ignore-submodules=none",
    "--",
    ...(paths.length > MOST_PATH_ARGUMENTS ? [] : paths),
  ]);
  const suspects: Suspects = new Map();
  for (const entry of splitOutput(output)) {
    const fields = entry.split(" ");
    const [kind = "", states = "", submodule = "", , stagedMode, , , stagedBlob] = fields;
    const path = fields.slice(FIELDS_BEFORE_PATH[kind] ?? fields.length).join(" ");
    if (!path) continue;
    if (kind !== "1") {
      suspects.set(path, { staged: "" });
    } else if (!states.endsWith(".")) {
      const editedInside = submodule.includes("M") || (submodule.includes("U") && (await showsUntracked(top, path)));
      suspects.set(path, { staged: versionOf(stagedMode, stagedBlob), editedInside });
    }
  }
  return suspects;
}

/** Everything on disk but the queued and finished tasks below `tasks`. Git walks a folder that it is merely told to exclude. */
function allButDormant(top: string, tasks: string): string[] {
  const paths: string[] = [];
  function addEntries(folder: string, except: readonly string[]): void {
    for (const { name } of listFolder(join(top, folder))) {
      if (name !== ".git" && !except.includes(name)) paths.push(childPath(folder, name));
    }
  }
  let folder = "";
  for (const step of tasks.split("/")) {
    addEntries(folder, [step]);
    folder = childPath(folder, step);
  }
  addEntries(tasks, DORMANT);
  return paths;
}

/** The path, or the folder above it, that is among `paths`. */
function coveredBy(paths: ReadonlySet<string>, path: string): string | undefined {
  for (let part = path; part; part = folderOf(part)) {
    if (paths.has(part)) return part;
  }
  return undefined;
}

/** The tracked files that the first look did not cover: what has been deleted was not on disk to be named. */
function uncoveredFiles(tracked: readonly string[], looked: readonly string[], tasks: string): string[] {
  const lookedAt = new Set(looked);
  const uncovered: string[] = [];
  // The files are sorted, so most lie in the same folder as the one before.
  let lastCover: string | undefined;
  for (const path of tracked) {
    if (lastCover && path.startsWith(lastCover)) continue;
    if (path.startsWith(tasks) && isPlainRecord(path)) continue;
    const cover = coveredBy(lookedAt, path);
    if (cover) lastCover = `${cover}/`;
    else uncovered.push(path);
  }
  return uncovered;
}

/** The folders of dormant tasks that git has no contract for, and of tasks that git has and the disk has not. */
function newOrGoneTasks(folders: readonly TaskFolder[], contracts: ReadonlySet<string>, prefix: string): string[] {
  const gone = new Set(contracts);
  const added: string[] = [];
  for (const { state, path } of folders) {
    const isTracked = gone.delete(`${prefix}${path}${CONTRACT_ENDING}`);
    if (!isTracked && state !== "active") added.push(prefix + path);
  }
  return [...added, ...[...gone].map(folderOf)];
}

async function changedLogs(folder: string): Promise<string[]> {
  const logs = `${TASKS_FOLDER}/*/${LOG_FILE}`;
  return splitOutput(await git(folder, ["diff-files", "-z", "--name-only", "--", logs], { patterns: true }));
}

/**
 * Queued and finished tasks are most of a large plane. Given the `folders` on disk, it looks into one of those only if
 * it is new, is gone or has a changed log, which is all that another task's gate can depend on.
 */
export async function findSuspects(
  { top, folder, fromGit }: Checkout,
  folders?: readonly TaskFolder[],
): Promise<{ index: Map<RepoPath, Version>; suspects: Suspects }> {
  const planeFolder = pathWithin(top, folder);
  const prefix = planeFolder ? `${planeFolder}/` : "";
  const tasks = prefix + TASKS_FOLDER;
  const looked = folders ? allButDormant(top, tasks) : [];
  const [suspects, listed, logs] = await Promise.all([
    askStatus(top, looked),
    git(folder, ["ls-files", "-z", "-v", "--stage", "--full-name", "--", ":/", ...PLAIN_RECORDS], { patterns: true }),
    folders ? changedLogs(folder) : [],
  ]);
  const withChangedLog = logs.filter((path) => !suspects.has(path)).map(folderOf);

  const index = new Map<RepoPath, Version>();
  const contracts = new Set<string>();
  const otherFiles: string[] = [];
  for (const entry of splitOutput(listed)) {
    const [path, staged] = parseStaged(entry.slice(2));
    // Any tag but H marks a file that is unmerged, or that git was told not to look at.
    if (!entry.startsWith("H")) suspects.set(path, { staged, sparse: /^s/i.test(entry) });
    if (path.endsWith(CONTRACT_ENDING) && path.startsWith(tasks)) {
      contracts.add(path);
    } else {
      index.set(fromGit(path), staged);
      otherFiles.push(path);
    }
  }
  if (!folders) return { index, suspects };

  const unseen = unique([
    ...withChangedLog,
    ...uncoveredFiles(otherFiles, looked, tasks),
    ...newOrGoneTasks(folders, contracts, prefix),
  ]);
  const more = unseen.length > 0 ? await askStatus(top, unseen) : [];
  return { index, suspects: new Map([...more, ...suspects]) };
}
