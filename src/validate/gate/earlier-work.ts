// What other tasks on the branch did to a task's files. Risk and objections stay with the code, whichever task holds it.
import { blobOf, type Change } from "../../model/change.js";
import { unique } from "../../model/collections.js";
import type { EventOf, LoggedWork, TaskEvent } from "../../model/events.js";
import { closingOf, lastEvent, loggedPhase, workAt } from "../../model/log.js";
import { type Contract, higherRisk, type Risk, type Task } from "../../model/task.js";
import { parseContractText } from "../../parse/contract.js";
import { readScope } from "../scope.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { holds } from "./standing.js";
import { termsOf } from "./terms.js";

export interface EarlierWork {
  readonly task: Task;
  readonly cancelled: boolean;
  readonly risk: Risk;
  /** The changed files that it had changed too. */
  readonly paths: readonly string[];
  /** What its last review said, if that did not accept. */
  readonly objection?: string;
  /** Whether a review rejected code that is still here as it was. */
  readonly rejectedAsIs: boolean;
  /** For a cancelled task, every version of its contract: no gate has passed a change to it. */
  readonly unmetContracts: readonly Contract[];
}

const SHORT_BLOB = 12;
/** Empty files are all alike, so their content says nothing of where they came from. */
const EMPTY_BLOBS = ["", "e69de29bb2d1", "473a0f4c3be8"];

/** A changed file as a log keeps it. */
export const loggedFile = ({ path, after }: { path: string; after: string }): LoggedWork["files"][number] => ({
  path,
  blob: blobOf(after).slice(0, SHORT_BLOB),
});

/** Tells whether a change is to a file that these events show as changed, or to a moved copy of one. */
function touchTest(history: TaskHistory, events: readonly TaskEvent[]): (change: Change) => boolean {
  const files = events.flatMap((event) => [
    ...(event.work?.files ?? []),
    ...(event.type === "done" ? event.files.map(loggedFile) : []),
  ]);
  const paths = new Set(files.map(({ path }) => path));
  const blobs = new Set(files.map(({ blob }) => blob).filter((blob) => !EMPTY_BLOBS.includes(blob)));
  // Version 1 did not log what a cancelled task had changed, so its whole scope stands in.
  const unlogged = events.some(({ type, version }) => type === "cancelled" && version === 1);
  const scope = unlogged ? readScope(termsOf(history).contract) : undefined;
  return (change) =>
    paths.has(change.path) || blobs.has(loggedFile(change).blob) || scope?.standing(change.path) === "allowed";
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
    EMPTY_BLOBS.includes(blob) ? `${blob} ${path}` : blob;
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
  return branch.tasks.flatMap((history) => {
    const { task, baseLog, targetLog } = history;
    if (task.id === judged?.task.id || !lastEvent(task.log, "started") || holds(targetLog, closingOf(task.log)))
      return [];
    const events = task.log.events.filter((event) => !holds(baseLog, event) && (!until || event.at <= until));
    const paths = changes.filter(touchTest(history, events)).map(({ path }) => path);
    return paths.length > 0 ? describeWork(branch, history, events, paths, judged?.diff) : [];
  });
}
