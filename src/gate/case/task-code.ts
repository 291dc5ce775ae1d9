// The code that a task is judged on: the work tree's, the one that it was merged with, or the one that its log last saw.
import type { Change } from "../../model/change.js";
import type { Binding, EventOf, LoggedWork, Run, TaskEvent } from "../../model/events.js";
import { closingOf, type Log, lastEvent, workAt } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import type { Contract, Task } from "../../model/task.js";
import { readScope, splitScope } from "../../validate/scope.js";
import { isTakenOver, type JudgedChange } from "../verdict.js";
import type { BranchFacts, TaskFacts } from "./facts.js";
import { bindingOf, diffOf, isRunOf } from "./identity.js";
import { kindOf } from "./kind.js";
import { changeSetOf } from "./ownership.js";

export interface TaskCode {
  readonly changes: readonly JudgedChange[];
  /** The branch's changes that need no task. They are merged with this one, so they are tested with it. */
  readonly exempt: readonly Change[];
  /** The other tasks that are still active, and have changed files. */
  readonly mergedWith: readonly string[];
  readonly binding: Binding;
  readonly earlierDiffs: readonly string[];
  /** Whether the changes reached the target while the task was active. */
  readonly merged: boolean;
  readonly isThisTree: (run: Run) => boolean;
}

const NO_CODE = { changes: [], exempt: [], mergedWith: [], earlierDiffs: [], merged: false };

function earlierDiffsOf({ earlierDigests = [] }: BranchFacts, changes: readonly JudgedChange[]): string[] {
  return earlierDigests.map((earlier) =>
    diffOf(changes, (change) => (isTakenOver(change) ? change.digest : (earlier.get(change.path) ?? change.digest))),
  );
}

/** With nothing changed on the branch, the run that the task was merged with still speaks for it. */
function mergedRunTest({ changes }: BranchFacts, { baseLog }: TaskFacts): (run: Run) => boolean {
  const files = workAt(baseLog.events)?.files ?? [];
  const runs = eventsSinceLastEdit(baseLog, files).filter((event) => event.type === "run");
  const last = changes.length === 0 ? runs.at(-1) : undefined;
  return ({ tree, edited }) => tree === last?.tree && edited.length === 0;
}

function presentCode(branch: BranchFacts, facts: TaskFacts, contract: Contract): TaskCode {
  const { task, closedChanges, mergedChanges = [] } = facts;
  const closed = new Map(closedChanges?.map(({ path, before, after, content }) => [path, { before, after, content }]));
  // A file that a later task has changed again is shown as this one left it.
  const ownPart = (change: JudgedChange): JudgedChange =>
    isTakenOver(change) ? { ...change, ...closed.get(change.path) } : change;
  const { judged, exempt, mergedWith } = changeSetOf(branch, facts);
  const alreadyMerged = mergedChanges.map((change): JudgedChange => ({ ...change, permission: "allowed" }));
  const changes = [...alreadyMerged, ...judged.map(ownPart)];
  // An edit to another task's file fails the scope check, and is for that task's reviewer to read.
  const bound = changes.filter(({ permission, otherTask }) => permission !== "altered" || otherTask === task.id);
  const merged = mergedChanges.length > 0;
  const isRunOfTree = isRunOf(branch.tree);
  const isMergedRun = merged ? mergedRunTest(branch, facts) : undefined;
  return {
    changes,
    exempt,
    mergedWith,
    binding: bindingOf(bound, contract.hash),
    earlierDiffs: earlierDiffsOf(branch, bound),
    merged,
    isThisTree: (run) => isMergedRun?.(run) || isRunOfTree(run),
  };
}

function frozenCode(facts: TaskFacts, contract: Contract, closing: EventOf<"done">): TaskCode {
  // Version 1 read forbidden entries more narrowly, and none of them matched.
  const entries = closing.version === 1 ? { targets: splitScope(contract).targets, forbidden: [] } : {};
  const scope = readScope({ ...contract, ...entries });
  return {
    ...NO_CODE,
    changes: facts.closedChanges?.map((change) => ({ ...change, permission: scope.permission(change.path) })) ?? [],
    binding: { diff: closing.diff, own: closing.own, contract: contract.hash, unsaved: [] },
    earlierDiffs: closing.earlierDiffs ?? [],
    isThisTree: ({ tree }) => tree === closing.tree,
  };
}

/** The events since the log last saw the files change. */
function eventsSinceLastEdit({ events }: Log, files: LoggedWork["files"]): TaskEvent[] {
  const latest = JSON.stringify(files);
  const lastOther = events.findLastIndex(({ work }) => work && JSON.stringify(work.files) !== latest);
  if (lastOther < 0) return [...events];
  const firstSame = events.findIndex(({ work }, index) => work && index > lastOther);
  return events.slice(firstSame);
}

/** With no work tree to read, the records since the last edit that the log saw are taken to be about the present code. */
function loggedCode({ log }: Task, contract: Contract): TaskCode {
  const files = workAt(log.events)?.files ?? [];
  const since = eventsSinceLastEdit(log, files);
  const diffs = since.map((event) => ("diff" in event ? event.diff : undefined));
  const diff = diffs.findLast(Boolean) ?? "";
  const unread = { before: "", after: "", digest: "", unsaved: [], content: { kind: "gone" } } as const;
  return {
    ...NO_CODE,
    changes: files.map(({ path }) => ({ ...unread, path: path as RepoPath, permission: "allowed" })),
    binding: { diff, contract: contract.hash, unsaved: [] },
    isThisTree: (run) => run.edited.length === 0 && since.some((event) => event === run),
  };
}

export function codeOf(branch: BranchFacts, facts: TaskFacts, contract: Contract): TaskCode {
  const { task } = facts;
  const kind = kindOf(facts, branch.adopting);
  const closing = closingOf(task.log);
  if (kind === "frozen" && closing) return frozenCode(facts, contract, closing);
  const hasBegun = kind === "live" && (task.state !== "queue" || lastEvent(task.log, "started") !== undefined);
  if (!hasBegun) return { ...NO_CODE, binding: bindingOf([], contract.hash), isThisTree: () => false };
  return branch.compared ? presentCode(branch, facts, contract) : loggedCode(task, contract);
}
