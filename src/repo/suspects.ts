// Finds the paths whose files may differ from the index.
import { join } from "node:path";
import type { Version } from "../model/change.js";
import { folderOf, type RepoPath } from "../model/paths.js";
import { CONTRACT_FILE, LOG_FILE, TASKS_FOLDER, type TaskFolder } from "../model/task-folder.js";
import type { Checkout } from "./checkout.js";
import { listFolder, pathWithin } from "./files.js";
import { git, splitOutput } from "./git.js";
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
const MOST_PATH_ARGUMENTS = 200;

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
    const path = fields.slice({ "?": 1, "1": 8, u: 10 }[fields[0] ?? ""] ?? fields.length).join(" ");
    if (!path) continue;
    if (fields[0] !== "1") suspects.set(path, { staged: "" });
    else if (!fields[1]?.endsWith(".")) {
      const submodule = fields[2] ?? "";
      const editedInside = submodule.includes("M") || (submodule.includes("U") && (await showsUntracked(top, path)));
      suspects.set(path, { staged: versionOf(fields[4], fields[7]), editedInside });
    }
  }
  return suspects;
}

/** Everything on disk but the queued and finished tasks below `tasks`. Git walks a folder that it is merely told to exclude. */
function allButDormant(top: string, tasks: string): string[] {
  const steps = tasks.split("/");
  return [...steps, ""].flatMap((next, depth) => {
    const folder = steps.slice(0, depth).join("/");
    const names = listFolder(join(top, folder)).map(({ name }) => name);
    return names
      .filter((name) => name !== ".git" && (next ? name !== next : !DORMANT.includes(name)))
      .map((name) => (folder ? `${folder}/${name}` : name));
  });
}

/**
 * Queued and finished tasks are most of a large plane. Given the `folders` on disk, it looks into one of those only if
 * it is new, is gone or has a changed log, which is all that another task's gate can depend on.
 */
export async function findSuspects(
  { top, folder, fromGit }: Checkout,
  folders?: readonly TaskFolder[],
): Promise<{ index: Map<RepoPath, Version>; suspects: Suspects }> {
  const prefix = pathWithin(top, folder) ? `${pathWithin(top, folder)}/` : "";
  const tasks = prefix + TASKS_FOLDER;
  const looked = folders ? allButDormant(top, tasks) : [];
  const [suspects, listed, logs] = await Promise.all([
    askStatus(top, looked),
    git(folder, ["ls-files", "-z", "-v", "--stage", "--full-name", "--", ":/", ...PLAIN_RECORDS], { patterns: true }),
    folders
      ? git(folder, ["diff-files", "-z", "--name-only", "--", `${TASKS_FOLDER}/*/${LOG_FILE}`], { patterns: true })
      : "",
  ]);

  const index = new Map<RepoPath, Version>();
  const contracts = new Set<string>();
  const seen = new Set(looked);
  const unseen = new Set(
    splitOutput(logs)
      .filter((path) => !suspects.has(path))
      .map((path) => path.slice(0, -LOG_FILE.length - 1)),
  );
  let covered = "\0";
  for (const entry of splitOutput(listed)) {
    const [path, staged] = parseStaged(entry.slice(2));
    const isContract = path.endsWith(CONTRACT_ENDING) && path.startsWith(tasks);
    if (isContract) contracts.add(path);
    else index.set(fromGit(path), staged);
    // Any tag but H marks a file that is unmerged, or that git was told not to look at.
    if (!entry.startsWith("H")) suspects.set(path, { staged, sparse: /^s/i.test(entry) });
    if (!folders || isContract || path.startsWith(covered) || (path.startsWith(tasks) && isPlainRecord(path))) continue;
    // What has been deleted was not on disk to be named.
    const above = path
      .split("/")
      .map((_, depth, segments) => segments.slice(0, depth + 1).join("/"))
      .find((part) => seen.has(part));
    if (above) covered = `${above}/`;
    else unseen.add(path);
  }
  for (const { state, path } of folders ?? [])
    if (!contracts.delete(`${prefix}${path}/${CONTRACT_FILE}`) && state !== "active") unseen.add(prefix + path);
  for (const gone of folders ? contracts : []) unseen.add(folderOf(gone));
  const more = unseen.size > 0 ? await askStatus(top, [...unseen]) : [];
  return { index, suspects: new Map([...more, ...suspects]) };
}
