// Which of a branch's changes were another task's work, by what that task's log says of its files.
import { blobOf, type Change, isEmptyBlob } from "../../model/change.js";
import { type LoggedWork, SHORT_BLOB, type TaskEvent } from "../../model/events.js";
import { hasEvent, lastEvent } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import { groupBy, rememberFor, unique } from "../../model/plain-data.js";
import type { Contract } from "../../model/task.js";
import { isFinished } from "../../model/task-folder.js";
import { readScope } from "../../validate/scope.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { scopeOf, termsOf } from "./terms.js";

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
  if (!cancellation) return undefined;
  // What was agreed on the target is not escaped by cancelling it and doing its work under another name.
  const agreed = history.atBase?.();
  if (agreed && !isFinished(agreed.state)) return agreed.contract;
  // Version 1 did not log what a cancelled task had changed.
  const wasStarted = lastEvent(history.task.log, "started") !== undefined;
  return cancellation.version === 1 && wasStarted ? termsOf(history).contract : undefined;
}

/** The changes that fall to a contract: those that it allows and, if there are any, those that it forbids. */
export function changesUnder(contract: Contract, changes: readonly Change[]): Change[] {
  const scope = readScope(contract);
  const named = changes.filter(({ path }) => scope.permission(path) !== "outside");
  return named.some(({ path }) => scope.permission(path) === "allowed") ? named : [];
}

const changedPaths = rememberFor(({ changes }: BranchFacts) => new Set<string>(changes.map(({ path }) => path)));

/** Where a file that a cancelled task added is gone, any new file in its scope may be that one, moved and edited. */
function possibleMoves(
  branch: BranchFacts,
  history: TaskHistory,
  events: readonly TaskEvent[],
  changes: readonly Change[],
): Change[] {
  if (!events.some(({ type }) => type === "cancelled")) return [];
  const changed = changedPaths(branch);
  const isGone = ({ path }: { path: string }): boolean => !changed.has(path) && !branch.tree.has(path as RepoPath);
  if (!filesIn(events).some(isGone)) return [];
  const scope = scopeOf(history);
  return changes.filter(({ path, before }) => !before && scope.permission(path) === "allowed");
}

/**
 * The changes to files that the task changed on this branch, and to files that are exactly as it once had them.
 * `events` are those of its log that count.
 */
export function touchedChanges(
  branch: BranchFacts,
  history: TaskHistory,
  events: readonly TaskEvent[],
  changes: readonly Change[],
): Change[] {
  const onBranch = events.filter((event) => !hasEvent(history.baseLog, event));
  const paths = new Set(filesIn(onBranch).map(({ path }) => path));
  const everHad = filesIn(events).map(({ blob }) => blob);
  const blobs = new Set(everHad.filter(isDistinctive));
  const dropped = droppedContract(history, onBranch);
  const inScope = new Set(dropped ? changesUnder(dropped, changes) : possibleMoves(branch, history, onBranch, changes));
  return changes.filter(
    (change) => paths.has(change.path) || blobs.has(loggedFile(change).blob) || inScope.has(change),
  );
}

const indexTasks = rememberFor(({ tasks }: BranchFacts) => {
  const files = tasks.flatMap(({ task }, at) => filesIn(task.log.events).map((file) => ({ ...file, at })));
  const distinctive = files.filter(({ blob }) => isDistinctive(blob));
  return {
    byPath: groupBy(files, ({ path }) => path),
    byBlob: groupBy(distinctive, ({ blob }) => blob),
    everCancelled: tasks.flatMap(({ task }, at) => (lastEvent(task.log, "cancelled") ? at : [])),
  };
});

/** The only tasks for which `touchedChanges` can find any of these changes, in the branch's order. */
export function tasksThatMayTouch(branch: BranchFacts, changes: readonly Change[]): TaskHistory[] {
  const { byPath, byBlob, everCancelled } = indexTasks(branch);
  const samePath = changes.flatMap(({ path }) => byPath.get(path) ?? []);
  const blobs = unique(changes.map((change) => loggedFile(change).blob));
  const sameBlob = blobs.flatMap((blob) => byBlob.get(blob) ?? []);
  const places = unique([...everCancelled, ...[...samePath, ...sameBlob].map(({ at }) => at)]);
  return places.sort((one, other) => one - other).map((at) => branch.tasks[at] as TaskHistory);
}

/** Whether a cancelled task's own code is among these changes. A false start that was undone leaves only its risk. */
export function leftItsCode(history: TaskHistory, events: readonly TaskEvent[], changes: readonly Change[]): boolean {
  if (droppedContract(history, events)) return true;
  const atCancellation = filesIn(events.filter(({ type }) => type === "cancelled")).filter(({ undone }) => !undone);
  const blobs = new Set(filesIn(events).map(({ blob }) => blob));
  return atCancellation.length > 0 || changes.some((change) => change.after && blobs.has(loggedFile(change).blob));
}
