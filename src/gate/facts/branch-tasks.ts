// Chooses the tasks that the gate looks at on a branch, and reads what git holds of them.
import { existsSync } from "node:fs";
import { childPath, folderOf } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import type { Task } from "../../model/task.js";
import { CANCELLED_BATCH, LOG_FILE, locateTaskFile, TASKS_FOLDER, type TaskFolder } from "../../model/task-folder.js";
import { readText } from "../../project/project.js";
import { findTaskFolder } from "../../repo/task-folders.js";
import { committedVersions } from "../../repo/trees.js";
import type { TaskHistory } from "../case/facts.js";
import { isDistinctive, loggedFile } from "../case/touched-files.js";
import { type Difference, findDifferences, type Pins } from "./changes.js";
import { absentTask, readHistories, taskFilesAt } from "./histories.js";
import type { Workspace } from "./workspace.js";

export interface Focus {
  /** The task being judged. Without one, every task whose records have changed is read. */
  readonly task?: Task;
  /** For a frozen task, the commit whose policy it was closed under. */
  readonly policyCommit?: string;
  readonly pins: Pins;
  /** False reads only the task's history, and leaves the work tree alone. */
  readonly compared: boolean;
}

/** The logs of cancelled tasks that once had one of these files exactly as it now is. Only those are worth parsing. */
function logsOfRevivedWork(root: string, folders: readonly TaskFolder[], differences: readonly Difference[]): string[] {
  const blobs = new Set(differences.map((difference) => loggedFile(difference).blob).filter(isDistinctive));
  if (blobs.size === 0) return [];
  const cancelled = folders.filter(({ path }) => folderOf(path).endsWith(`_${CANCELLED_BATCH}`));
  const logs = cancelled.map(({ path }) => childPath(path, LOG_FILE));
  return logs.filter((log) => {
    const text = readText(root, log)?.text ?? "";
    return [...text.matchAll(/"blob":"(\w+)"/g)].some(([, blob = ""]) => blobs.has(blob));
  });
}

/** `present` starts with the task in focus. `gone` has an empty task for each folder that the branch removes. */
function tasksInView(
  { root, taskIn }: Workspace,
  folders: readonly TaskFolder[],
  { task, compared }: Focus,
  changedPaths: readonly string[],
): { present: Task[]; gone: Task[] } {
  const inFocus = task ? [task] : [];
  if (!compared) return { present: inFocus, gone: [] };
  const touched = new Set(changedPaths.flatMap((path) => locateTaskFile(path)?.id ?? []));
  const isStarted = ({ state, path }: TaskFolder): boolean =>
    state === "active" && existsSync(`${root}/${path}/${LOG_FILE}`);
  const others = folders.filter((folder) => folder.id !== task?.id && (touched.has(folder.id) || isStarted(folder)));
  const present = [...inFocus, ...others.map(taskIn)];
  if (!task) {
    // This throws where two folders have one id, which would let a task be judged on one and merged on the other.
    const byId = groupBy(folders, ({ id }) => id);
    for (const { id } of others) findTaskFolder(byId.get(id) ?? [], id);
  }
  const ids = new Set(folders.map(({ id }) => id));
  const gone = [...touched].filter((id) => !ids.has(id));
  return { present, gone: gone.map(absentTask) };
}

export async function readBranchTasks(
  workspace: Workspace,
  folders: readonly TaskFolder[],
  focus: Focus,
  commits: { readonly base: string; readonly policy: string },
): Promise<{ present: TaskHistory[]; gone: TaskHistory[] }> {
  const { root, repositories } = workspace;
  const [repository] = repositories;
  const { checkout, target, blobs } = repository;
  function filesOf(tasks: readonly Task[]) {
    const ids = tasks.map(({ id }) => id);
    return taskFilesAt(repository, ids, [commits.base, target.tip, commits.policy]);
  }
  const hasCommits = commits.base !== checkout.head;
  // The task in focus is usually the only one, so its files are asked for before that is known.
  const [since, differences, focusFiles] = await Promise.all([
    hasCommits ? committedVersions(checkout, root, [`${commits.base}..${checkout.head}`, "--", TASKS_FOLDER]) : [],
    focus.compared ? findDifferences(repository, commits.base) : [],
    focus.task && filesOf([focus.task]),
  ]);
  const { present, gone } = tasksInView(workspace, folders, focus, [
    ...differences.map(({ path }) => path),
    ...since.map(([path]) => path),
    ...logsOfRevivedWork(root, folders, differences),
  ]);
  const tasks = [...present, ...gone];
  const files = focusFiles && tasks.length === 1 ? focusFiles : await filesOf(tasks);
  const [base = [], atTarget = [], policy = []] = files;
  const histories = await readHistories(blobs, tasks, { base, target: atTarget, policy, since });
  return { present: histories.slice(0, present.length), gone: histories.slice(present.length) };
}
