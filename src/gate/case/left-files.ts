// The files that a branch's finished tasks left, and whether each is still as it was left.
import type { Change } from "../../model/change.js";
import type { EventOf } from "../../model/events.js";
import { closingOf, hasEvent } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import type { RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import { isFinished } from "../../model/task-folder.js";
import { digestUnsaved } from "../diff.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { scopeOf } from "./terms.js";

type ClosedFile = EventOf<"done">["files"][number];

export interface LeftFile {
  readonly task: string;
  readonly closing: EventOf<"done">;
  readonly file: ClosedFile;
  /** Whether the task's end has reached the target. */
  readonly isMerged: boolean;
}

export function filesLeftBy(history: TaskHistory, judged?: string): LeftFile[] {
  const { id, state, log } = history.task;
  const closing = isFinished(state) ? closingOf(log) : undefined;
  // The files of a task that was merged before it was finished are the target's.
  if (!closing || closing.merged) return [];
  const isSound = !log.fault && !hasEvent(history.baseLog, closing);
  if (!isSound && id !== judged) return [];
  const scope = scopeOf(history);
  const isMerged = hasEvent(history.targetLog, closing);
  const allowed = closing.files.filter(({ path }) => scope.permission(path) === "allowed");
  return allowed.map((file) => ({ task: id, closing, file, isMerged }));
}

/** For each path, the latest last. The task being judged counts even if its records are unsound: other checks say so. */
export function leftFiles({ tasks }: BranchFacts, judged?: string): Map<RepoPath, LeftFile[]> {
  const left = tasks.flatMap((history) => filesLeftBy(history, judged));
  left.sort((first, second) => compareText(first.closing.at, second.closing.at));
  return groupBy(left, ({ file }) => file.path as RepoPath);
}

/** HEAD or the index may still hold a file as an earlier task left it. */
export function unknownVersions({ path, unsaved }: Change, left: readonly LeftFile[]): string[] {
  const known = left.map(({ file }) => digestUnsaved(path, file.after));
  return unsaved.filter((digest) => !known.includes(digest));
}

function isSameChange({ earlierDigests = [] }: BranchFacts, change: Change, { file }: LeftFile): boolean {
  const digests = [change.digest, ...earlierDigests.flatMap((earlier) => earlier.get(change.path) ?? [])];
  return file.after === change.after || digests.some((digest) => digest === file.digest || digest === file.own);
}

/** The finished task that left the file as it is now. */
export function lastOwner(branch: BranchFacts, change: Change, left: readonly LeftFile[]): LeftFile | undefined {
  const last = left.at(-1);
  const stack = branch.stacks?.get(change.path);
  const liesBelow = stack?.layers.some(({ task }) => task === last?.task);
  const isDisproved = liesBelow || (last?.isMerged && !branch.onTarget && stack?.isNewToTarget);
  const isLastsWork = last !== undefined && !isDisproved && isSameChange(branch, change, last);
  const owner = left.find(({ task }) => task === stack?.top) ?? (isLastsWork ? last : undefined);
  return change.unsaved.every((digest) => owner?.closing.unsaved.includes(digest)) ? owner : undefined;
}
