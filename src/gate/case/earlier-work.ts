// What other tasks on the branch did to a task's files. Risk and objections stay with the code, whichever task holds it.

import type { Change } from "../../model/change.js";
import type { EventOf, LoggedWork, TaskEvent } from "../../model/events.js";
import { closingOf, hasEvent, lastEvent, loggedPhase, workAt } from "../../model/log.js";
import { unique } from "../../model/plain-data.js";
import { type Contract, higherRisk, type Risk, type Task } from "../../model/task.js";
import { parseContractText } from "../../parse/contract.js";
import { pinsContract } from "../../parse/pinned-contract.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { termsOf } from "./terms.js";
import {
  changesUnder,
  isDistinctive,
  leftItsCode,
  loggedFile,
  tasksThatMayTouch,
  touchedChanges,
} from "./touched-files.js";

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
  /**
   * For a cancelled task whose code or agreed scope is taken over: every version of its contract. All of them count,
   * since no gate ever accepted its amendments.
   */
  readonly unmetContracts: readonly Contract[];
}

function contractsOf({ task, targetContract }: TaskHistory, events: readonly TaskEvent[]): Contract[] {
  const logged = events.filter(pinsContract).map(({ text }) => text);
  const pinned = lastEvent(task.log, "started")?.text;
  const texts = [targetContract, pinned, ...logged].filter((text) => text !== undefined);
  return unique(texts).map((text) => parseContractText(text, task.id, task.log).contract);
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
  changes: readonly Change[],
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
    paths: changes.map(({ path }) => path),
    objection: lastDecision === "accept" ? undefined : lastDecision,
    rejectedAsIs: rejections.some((review) => review.diff === diff || isStillHere(review, task, branch)),
    unmetContracts: cancelled && leftItsCode(history, events, changes) ? contracts : [],
  };
}

/** Whether the file itself shows that a task's work lies below another's. That outranks the times in their logs. */
function liesBelow(
  { stacks }: BranchFacts,
  { path }: Change,
  lower: string | undefined,
  upper: string | undefined,
): boolean {
  const stack = stacks?.get(path);
  const order = stack ? [...stack.layers.map(({ task }) => task), stack.top] : [];
  if (lower === undefined || upper === undefined || !order.includes(lower)) return false;
  return order.indexOf(lower) < order.indexOf(upper);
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
  const finishedAt = judged && closingOf(judged.task.log)?.at;
  const logged = tasksThatMayTouch(branch, changes).flatMap((history) => {
    const { task, baseLog, targetLog } = history;
    if (task.id === judged?.task.id || hasEvent(targetLog, closingOf(task.log))) return [];
    const isBelow = changes.some((change) => liesBelow(branch, change, task.id, judged?.task.id));
    const until = isBelow ? undefined : finishedAt;
    // A cancelled task's code never reached the target, even if its records did.
    const isCancelled = loggedPhase(task.log) === "cancelled";
    const counts = (event: TaskEvent): boolean =>
      (isCancelled || !hasEvent(baseLog, event)) && (!until || event.at <= until);
    const events = task.log.events.filter(counts);
    const mayBeEarlier = changes.filter((change) => !liesBelow(branch, change, judged?.task.id, task.id));
    const touched = touchedChanges(branch, history, events, mayBeEarlier);
    if (touched.length === 0) return [];
    return describeWork(branch, history, events, touched, judged?.diff);
  });
  const removed = branch.dropped.flatMap(({ atBase }): EarlierWork[] => {
    const task = atBase?.();
    if (!task) return [];
    const paths = changesUnder(task.contract, changes).map(({ path }) => path);
    if (paths.length === 0) return [];
    const risk = task.contract.risk ?? "high";
    return [{ task, cancelled: true, risk, paths, rejectedAsIs: false, unmetContracts: [task.contract] }];
  });
  return [...logged, ...removed];
}
