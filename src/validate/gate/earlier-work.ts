// What other tasks on the branch did to a task's files. Risk and objections stay with the code, whichever task holds it.
import { blobOf, type Change, isEmptyBlob } from "../../model/change.js";
import { unique } from "../../model/collections.js";
import type { EventOf, LoggedWork, TaskEvent } from "../../model/events.js";
import { closingOf, lastEvent, loggedPhase, workAt } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import { type Contract, higherRisk, type Risk, type Task } from "../../model/task.js";
import { isFinished } from "../../model/task-folder.js";
import { parseContractText } from "../../parse/contract.js";
import { readScope } from "../scope.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { holds } from "./standing.js";
import { termsOf } from "./terms.js";

export interface EarlierWork {
  readonly task: Task;
  readonly cancelled: boolean;
  readonly risk: Risk;
  /** The changed files that were its work too. */
  readonly paths: readonly string[];
  /** What its last review said, if that did not accept. */
  readonly objection?: string;
  /** Whether a review rejected code that is still here as it was. */
  readonly rejectedAsIs: boolean;
  /** For a cancelled task, every version of its contract: no gate has passed a change to it. */
  readonly unmetContracts: readonly Contract[];
}

const SHORT_BLOB = 12;
/** A deleted or an empty file says nothing of where it came from. */
export const isDistinctive = (blob: string): boolean => blob !== "" && !isEmptyBlob(blob);

/** A changed file as a log keeps it. */
export const loggedFile = ({ path, after }: { path: string; after: string }): LoggedWork["files"][number] => ({
  path,
  blob: blobOf(after).slice(0, SHORT_BLOB),
});

const filesIn = (events: readonly TaskEvent[]): LoggedWork["files"] =>
  events.flatMap((event) => [
    ...(event.work?.files ?? []),
    ...(event.type === "done" ? event.files.map(loggedFile) : []),
  ]);

/** The contract whose whole scope counts as changed, for a task that this branch drops. */
function droppedContract(history: TaskHistory, events: readonly TaskEvent[]): Contract | undefined {
  const cancellation = events.find(({ type }) => type === "cancelled");
  // What was agreed on the target is not escaped by cancelling it and doing its work under another name.
  const agreed = history.atBase?.();
  if (cancellation && agreed && !isFinished(agreed.state)) return agreed.contract;
  // Version 1 did not log what a cancelled task had changed.
  return cancellation?.version === 1 && lastEvent(history.task.log, "started") ? termsOf(history).contract : undefined;
}

/** The changes that fall to a contract: those that it allows and, if there are any, those that it forbids. */
function changesUnder(contract: Contract, changes: readonly Change[]): Change[] {
  const scope = readScope(contract);
  const named = changes.filter(({ path }) => scope.standing(path) !== "outside");
  return named.some(({ path }) => scope.standing(path) === "allowed") ? named : [];
}

/** Where a file that a cancelled task added is gone, any new file in its scope may be that one, moved and edited. */
function possibleMoves(
  branch: BranchFacts,
  history: TaskHistory,
  events: readonly TaskEvent[],
  changes: readonly Change[],
): Change[] {
  if (!events.some(({ type }) => type === "cancelled")) return [];
  const changed = new Set<string>(branch.changes.map(({ path }) => path));
  const isGone = ({ path }: { path: string }): boolean => !changed.has(path) && !branch.tree.has(path as RepoPath);
  if (!filesIn(events).some(isGone)) return [];
  const scope = readScope(termsOf(history).contract);
  return changes.filter(({ path, before }) => !before && scope.standing(path) === "allowed");
}

/**
 * The changes to files that the task changed on this branch, and to files that are exactly as it once had them.
 * `events` are those of its log that count.
 */
function touchedChanges(
  branch: BranchFacts,
  history: TaskHistory,
  events: readonly TaskEvent[],
  changes: readonly Change[],
): Change[] {
  const onBranch = events.filter((event) => !holds(history.baseLog, event));
  const paths = new Set(filesIn(onBranch).map(({ path }) => path));
  const blobs = new Set(
    filesIn(events)
      .map(({ blob }) => blob)
      .filter(isDistinctive),
  );
  const dropped = droppedContract(history, onBranch);
  const inScope = new Set(dropped ? changesUnder(dropped, changes) : possibleMoves(branch, history, onBranch, changes));
  return changes.filter(
    (change) => paths.has(change.path) || blobs.has(loggedFile(change).blob) || inScope.has(change),
  );
}

function contractsOf({ task, targetContract }: TaskHistory, events: readonly TaskEvent[]): Contract[] {
  const logged = events.flatMap((event) => (event.type === "started" || event.type === "amended" ? event.text : []));
  const texts = unique([targetContract ?? [], lastEvent(task.log, "started")?.text ?? [], logged].flat());
  return texts.map((text) => parseContractText(text, task.id).contract);
}

/** Whether each file that was under this review is still on the branch with the same content. */
function isStillHere(review: EventOf<"receipt">, { log }: Task, branch: BranchFacts): boolean {
  const reviewed = workAt(log.events.slice(0, review.sequence))?.files ?? [];
  const present = branch.changes.map(loggedFile);
  const keyOf = ({ path, blob }: LoggedWork["files"][number]): string =>
    isDistinctive(blob) ? blob : `${blob} ${path}`;
  const keys = new Set(present.map(keyOf));
  return reviewed.length > 0 && reviewed.every((file) => keys.has(keyOf(file)));
}

function describeWork(
  branch: BranchFacts,
  history: TaskHistory,
  events: readonly TaskEvent[],
  paths: readonly string[],
  diff: string | undefined,
): EarlierWork {
  const { task } = history;
  const passed = closingOf(task.log) !== undefined;
  const cancelled = loggedPhase(task.log) === "cancelled";
  // A task that passed the gate ended with the terms that count. Any other may have lowered them on its own word.
  const contracts = passed ? [termsOf(history).contract] : contractsOf(history, events);
  const works = passed ? [workAt(events)] : events.map(({ work }) => work);
  const risks = [...contracts.map(({ risk }) => risk ?? "high"), ...works.flatMap((work) => work?.risk ?? [])];

  const reviews = events.filter((event) => event.type === "receipt").filter(({ role }) => role === "qa");
  const approvedDiff = passed ? lastEvent(task.log, "approved")?.diff : undefined;
  const rejections = reviews.filter((review) => review.status === "reject" && review.diff !== approvedDiff);
  const lastDecision = reviews.at(-1)?.status;
  return {
    task,
    cancelled,
    risk: risks.reduce(higherRisk, "low"),
    paths,
    objection: lastDecision === "accept" ? undefined : lastDecision,
    rejectedAsIs: rejections.some((review) => review.diff === diff || isStillHere(review, task, branch)),
    unmetContracts: cancelled ? contracts : [],
  };
}

/**
 * The tasks that changed any of these files on this branch, beside `judged`. A finished task answers only for what came
 * before its end, and work that has reached the target is no longer the branch's.
 */
export function earlierWork(
  branch: BranchFacts,
  changes: readonly Change[],
  judged?: { readonly task: Task; readonly diff: string },
): EarlierWork[] {
  const until = judged && closingOf(judged.task.log)?.at;
  const logged = branch.tasks.flatMap((history) => {
    const { task, baseLog, targetLog } = history;
    if (task.id === judged?.task.id || holds(targetLog, closingOf(task.log))) return [];
    // A cancelled task's code never reached the target, even if its records did.
    const isCancelled = loggedPhase(task.log) === "cancelled";
    const counts = (event: TaskEvent): boolean =>
      (isCancelled || !holds(baseLog, event)) && (!until || event.at <= until);
    const events = task.log.events.filter(counts);
    const paths = touchedChanges(branch, history, events, changes).map(({ path }) => path);
    return paths.length > 0 ? describeWork(branch, history, events, paths, judged?.diff) : [];
  });
  const removed = branch.dropped.flatMap(({ atBase }): EarlierWork[] => {
    const task = atBase?.();
    const paths = task ? changesUnder(task.contract, changes).map(({ path }) => path) : [];
    if (!task || paths.length === 0) return [];
    const risk = task.contract.risk ?? "high";
    return [{ task, cancelled: true, risk, paths, rejectedAsIs: false, unmetContracts: [task.contract] }];
  });
  return [...logged, ...removed];
}
