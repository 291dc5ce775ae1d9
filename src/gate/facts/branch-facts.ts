// Gathers what the gate needs to know of the branch.
import { existsSync } from "node:fs";
import { hasEvent, lastEvent } from "../../model/log.js";
import { childPath, folderOf } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import {
  CANCELLED_BATCH,
  isFinished,
  LOG_FILE,
  locateTaskFile,
  TASKS_FOLDER,
  type TaskFolder,
} from "../../model/task-folder.js";
import { parseTaskRecords } from "../../parse/task-records.js";
import { readText } from "../../project/project.js";
import { readTask } from "../../project/task-sources.js";
import { resolveCommit } from "../../repo/checkout.js";
import { askGit } from "../../repo/git.js";
import { findSigner } from "../../repo/signatures.js";
import { findTaskFolder } from "../../repo/task-folders.js";
import { committedVersions } from "../../repo/trees.js";
import type { BranchFacts, TaskHistory } from "../case/facts.js";
import { approvalMessage } from "../case/identity.js";
import { isDistinctive, loggedFile } from "../case/touched-files.js";
import { baseOf, type Difference, findDifferences, type Pins } from "./changes.js";
import { compare, readCode } from "./code.js";
import { readEvidenceFiles } from "./evidence-files.js";
import { readHistories, taskFilesAt } from "./histories.js";
import { readPackages } from "./packages.js";
import { readUntaskedRun } from "./untasked-run.js";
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
  const cancelled = blobs.size > 0 ? folders.filter(({ path }) => folderOf(path).endsWith(`_${CANCELLED_BATCH}`)) : [];
  return cancelled
    .map(({ path }) => childPath(path, LOG_FILE))
    .filter((log) => {
      const text = readText(root, log)?.text ?? "";
      return [...text.matchAll(/"blob":"(\w+)"/g)].some(([, blob = ""]) => blobs.has(blob));
    });
}

/** The tasks that the gate looks at: the one in focus first, and last an empty one for each folder that is gone. */
function tasksInView(
  root: string,
  folders: readonly TaskFolder[],
  { task, compared }: Focus,
  changedPaths: readonly string[],
): { present: Task[]; gone: Task[] } {
  const touched = new Set(changedPaths.flatMap((path) => locateTaskFile(path)?.id ?? []));
  const hasLog = ({ path }: TaskFolder): boolean => existsSync(`${root}/${path}/${LOG_FILE}`);
  const others = folders.filter(
    (folder) => folder.id !== task?.id && (touched.has(folder.id) || (folder.state === "active" && hasLog(folder))),
  );
  const read = others.map((folder) => readTask(root, folder));
  // Two folders with one id would let a task be judged on one and merged on the other.
  for (const { id } of task ? [] : others) findTaskFolder(folders, id);
  const ids = new Set(folders.map(({ id }) => id));
  const gone = compared ? [...touched].filter((id) => !ids.has(id)) : [];
  return {
    present: task ? [task, ...read] : read,
    gone: gone.map((id) => parseTaskRecords({ id, state: "queue", path: TASKS_FOLDER }, new Map())),
  };
}

function hadRecords({ committedLogs, committedReceipts, atBase }: TaskHistory): boolean {
  const hadEnded = atBase !== undefined && isFinished(atBase().state);
  return hadEnded || committedReceipts.length > 0 || committedLogs.some((log) => lastEvent(log, "started"));
}

function signedContracts(tasks: readonly TaskHistory[], signers: string | undefined): Set<string> {
  const signed = new Set<string>();
  for (const { task, baseLog } of tasks) {
    const approval = lastEvent(task.log, "contract-approved");
    if (!approval?.signature || signers === undefined || hasEvent(baseLog, approval)) continue;
    if (findSigner(approvalMessage(task.id, approval), approval.signature, signers)) signed.add(approval.hash);
  }
  return signed;
}

export async function gatherBranch(
  workspace: Workspace,
  folders: readonly TaskFolder[],
  focus: Focus,
): Promise<BranchFacts> {
  const { root, repositories } = workspace;
  const [repository] = repositories;
  const { checkout, target } = repository;
  const bases = await Promise.all(repositories.map((each) => baseOf(each, focus.pins)));
  const [base = checkout.head] = bases;
  const policyCommit =
    (focus.policyCommit && (await resolveCommit(checkout, focus.policyCommit))) ||
    (target.isCurrent ? base : target.tip);

  async function readTasks() {
    const filesOf = (tasks: readonly Task[]) =>
      taskFilesAt(
        repository,
        tasks.map(({ id }) => id),
        [base, target.tip, policyCommit],
      );
    const [since, differences, ownFiles] = await Promise.all([
      base === checkout.head
        ? []
        : committedVersions(checkout, root, [`${base}..${checkout.head}`, "--", TASKS_FOLDER]),
      focus.compared ? findDifferences(repository, base) : [],
      focus.task && filesOf([focus.task]),
    ]);
    const { present, gone } = tasksInView(root, focus.compared ? folders : [], focus, [
      ...differences.map(({ path }) => path),
      ...since.map(([path]) => path),
      ...logsOfRevivedWork(root, folders, differences),
    ]);
    const tasks = [...present, ...gone];
    const [atBase = [], atTarget = [], atPolicy = []] =
      ownFiles && tasks.length === 1 ? ownFiles : await filesOf(tasks);
    const histories = await readHistories(repository.blobs, tasks, {
      base: atBase,
      target: atTarget,
      policy: atPolicy,
      since,
    });
    return { present: histories.slice(0, present.length), gone: histories.slice(present.length) };
  }
  const [{ present, gone }, changed, code, { policy, signers, configured }] = await Promise.all([
    readTasks(),
    Promise.all(
      (focus.compared ? repositories : []).map((each, at) => compare(workspace, each, bases[at] ?? base, folders)),
    ),
    focus.compared ? readCode(workspace) : undefined,
    workspace.policyAt(policyCommit),
  ]);

  const withEvidence = present.map(({ task }) => task).filter(({ log }) => lastEvent(log, "evidence"));
  const sources = changed.map(({ changes }, at) => ({ changes, blobs: (repositories[at] ?? repository).blobs }));
  const whole = focus.task === undefined;
  return {
    target: target.name,
    onTarget: target.isCurrent,
    base,
    head: checkout.head,
    policyCommit,
    policy,
    signers,
    adopting: !configured && !(await askGit(root, ["ls-tree", policyCommit, "--", TASKS_FOLDER])),
    compared: focus.compared,
    whole,
    changes: changed.flatMap(({ changes }) => changes),
    bookkeeping: changed.flatMap(({ bookkeeping }) => bookkeeping),
    uncommitted: new Set(changed.flatMap(({ uncommitted }) => uncommitted)),
    tree: code?.tree ?? new Map(),
    ...(await readPackages(root, [...(code?.tree.keys() ?? [])], sources, policy)),
    untaskedRun: whole ? readUntaskedRun(root) : undefined,
    signedContracts: signedContracts(present, signers),
    tasks: present,
    evidenceFiles: whole ? await readEvidenceFiles(root, withEvidence) : undefined,
    removed: gone.filter(hadRecords).map(({ task }) => task.id),
    dropped: gone.filter((history) => !hadRecords(history) && history.atBase),
  };
}
