// Finds how far the tasks that a contract depends on have come.
import { closingOf, lastEvent, phaseOf } from "../../model/log.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, isFinished, LOG_FILE, locateTaskFile, type TaskFolder } from "../../model/task-folder.js";
import { readTask } from "../../project/task-sources.js";
import type { Dependency } from "../case/facts.js";
import { taskFilesAt } from "./histories.js";
import type { GitRepository, Workspace } from "./workspace.js";

const lacksClosing = (task: Task): boolean =>
  isFinished(task.state) && phaseOf(task) !== "cancelled" && !closingOf(task.log);

async function finishedOnTarget(repository: GitRepository, tasks: readonly Task[]): Promise<Set<string>> {
  if (tasks.length === 0) return new Set();
  const ids = tasks.map(({ id }) => id);
  const [files] = await taskFilesAt(repository, ids, [repository.target.tip]);
  const located = [...(files?.keys() ?? [])].flatMap((path) => locateTaskFile(path) ?? []);
  return new Set(located.filter(({ state }) => isFinished(state)).map(({ id }) => id));
}

/** With `prove`, one that lies in done/ without a closing event must have been finished on the target. */
export async function readDependencies(
  { root, repositories: [repository] }: Workspace,
  folders: readonly TaskFolder[],
  ids: readonly string[],
  prove: boolean,
): Promise<Dependency[]> {
  const found = ids.flatMap((id) => folders.find((folder) => folder.id === id) ?? []);
  const tasks = found.map((folder) => readTask(root, folder, (name) => name === CONTRACT_FILE || name === LOG_FILE));
  const onTarget = prove ? await finishedOnTarget(repository, tasks.filter(lacksClosing)) : undefined;
  function isUnproven(task: Task): boolean {
    if (!lacksClosing(task)) return false;
    // One that has a log could have closed it.
    if (lastEvent(task.log, "started")) return true;
    return onTarget !== undefined && !onTarget.has(task.id);
  }
  return ids.map((id) => {
    const task = tasks.find((other) => other.id === id);
    if (!task) return { id };
    return { id, title: task.title, phase: isUnproven(task) ? "unproven" : phaseOf(task) };
  });
}
