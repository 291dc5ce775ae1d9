// Gathers the facts and asks the gate, for one task or for a whole branch.

import { closingOf, hasEvent, lastEvent, workAt } from "../model/log.js";
import type { Task } from "../model/task.js";
import { isFinished, type TaskFolder } from "../model/task-folder.js";
import type { Project } from "../project/project.js";
import { readTask } from "../project/task-sources.js";
import type { BranchFacts, TaskFacts, TaskHistory } from "./case/facts.js";
import { kindOf } from "./case/kind.js";
import { needsVerdict } from "./case/ownership.js";
import { gatherBranch } from "./facts/branch-facts.js";
import type { Pins } from "./facts/changes.js";
import { gatherTasks } from "./facts/task-facts.js";
import { findUnstoredRecords } from "./facts/unstored-records.js";
import { type Workspace, withWorkspace } from "./facts/workspace.js";
import { judge } from "./judge.js";
import type { Verdict } from "./verdict.js";

export interface Judged {
  readonly task: Task;
  readonly branch: BranchFacts;
  readonly facts: TaskFacts;
  readonly verdict: Verdict;
}

function withVerdict(branch: BranchFacts, facts: TaskFacts): Judged {
  return { task: facts.task, branch, facts, verdict: judge(branch, facts) };
}

async function judgeWithin(
  workspace: Workspace,
  branch: BranchFacts,
  histories: readonly TaskHistory[],
): Promise<Judged[]> {
  const gathered = await gatherTasks(workspace, branch, histories);
  return gathered.map((facts) => withVerdict(branch, facts));
}

/** Whether the task's verdict is sure to depend on the work tree. One that has not started has no change yet. */
export const isUnderWay = ({ state, log }: Task): boolean =>
  state === "active" || (state === "queue" && lastEvent(log, "started") !== undefined);

const historyInFocus = ({ tasks }: BranchFacts): TaskHistory => tasks[0] as TaskHistory;

/** On the target, a task is measured from its pin, unless its work was done on a branch and has been merged. */
async function pinsOf(workspace: Workspace, task: Task): Promise<Pins> {
  const pins = lastEvent(task.log, "started")?.pins ?? {};
  if (!workspace.repositories[0].target.isCurrent || !workAt(task.log.events)?.onBranch) return pins;
  const { targetLog } = historyInFocus(await gatherBranch(workspace, [], { task, pins: {}, compared: false }));
  const lastWork = task.log.events.findLast(({ work }) => work);
  return hasEvent(targetLog, lastWork) ? {} : pins;
}

export async function judgeIn(workspace: Workspace, task: Task): Promise<Judged> {
  const { root, folders } = workspace;
  // An unfinished task is sure to need this, so git finds it while the branch is read. A failure is thrown further down.
  const findingUnstored = isFinished(task.state) ? undefined : findUnstoredRecords(root, [task.path]);
  findingUnstored?.catch(() => undefined);
  const focus = { task, pins: await pinsOf(workspace, task), compared: isUnderWay(task) };
  let branch = await gatherBranch(workspace, folders, focus);
  const kind = kindOf(historyInFocus(branch), branch.adopting);
  // A merged task is judged by the policy that it was closed under.
  const policyCommit = kind === "frozen" ? closingOf(task.log)?.policy : undefined;
  if (policyCommit && policyCommit !== branch.policyCommit)
    branch = await gatherBranch(workspace, folders, { ...focus, policyCommit });
  else if (kind === "live" && isFinished(task.state))
    branch = await gatherBranch(workspace, folders, { ...focus, compared: true });
  const [facts] = await gatherTasks(workspace, branch, [historyInFocus(branch)], findingUnstored);
  return withVerdict(branch, facts as TaskFacts);
}

/** `base` names the target. */
export function judgeTask(project: Project, folder: TaskFolder, base: string | undefined): Promise<Judged> {
  const task = readTask(project.folder, folder);
  return withWorkspace(project, base, (workspace) => judgeIn(workspace, task), {
    eager: isUnderWay(task),
  });
}

/** Work on the target branch itself is measured from each task's own pin. All other tasks share the branch's facts. */
async function judgeAmong(
  workspace: Workspace,
  branch: BranchFacts,
  histories: readonly TaskHistory[],
): Promise<Judged[]> {
  const isOnTarget = workspace.repositories.some(({ target }) => target.isCurrent);
  if (!isOnTarget) return judgeWithin(workspace, branch, histories);
  const judged: Judged[] = [];
  for (const history of histories) {
    if (lastEvent(history.task.log, "started")) judged.push(await judgeIn(workspace, history.task));
    else judged.push(...(await judgeWithin(workspace, branch, [history])));
  }
  return judged;
}

const EVERYWHERE = { eager: true, thorough: true };

export function judgeBranch(
  project: Project,
  base: string | undefined,
): Promise<{ branch: BranchFacts; tasks: Judged[] }> {
  async function judgeAll(workspace: Workspace) {
    const branch = await gatherBranch(workspace, workspace.folders, { pins: {}, compared: true });
    const histories = branch.tasks.filter((history) => needsVerdict(history, branch));
    return { branch, tasks: await judgeAmong(workspace, branch, histories) };
  }
  return withWorkspace(project, base, judgeAll, EVERYWHERE);
}

/** The started tasks, and the finished ones that the branch has still to merge, each as `ai merge TASK` would judge it. */
export function judgeUnmerged(project: Project, base: string | undefined): Promise<Judged[]> {
  async function judgeAll(workspace: Workspace): Promise<Judged[]> {
    const branch = await gatherBranch(workspace, workspace.folders, { pins: {}, compared: true });
    const histories = branch.tasks.filter((history) => isUnderWay(history.task) || needsVerdict(history, branch));
    return judgeAmong(workspace, { ...branch, whole: false }, histories);
  }
  return withWorkspace(project, base, judgeAll, EVERYWHERE);
}
