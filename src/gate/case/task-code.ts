// The code that a task is judged on: the work tree's, the one that it was merged with, or the one that its log last saw.
import type { Change } from "../../model/change.js";
import type { Binding, EventOf, LoggedWork, Run, TaskEvent } from "../../model/events.js";
import { closingOf, type Log, lastEvent, workAt } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import type { Contract, Task } from "../../model/task.js";
import { readScope, splitScope } from "../../validate/scope.js";
import { isTakenOver, type JudgedChange } from "../verdict.js";
import type { BranchFacts, TaskFacts } from "./facts.js";
import { bindingOf, isRunOf } from "./identity.js";
import { kindOf } from "./kind.js";
import { changeSetOf } from "./ownership.js";

export interface TaskCode {
  readonly changes: readonly JudgedChange[];
  /** The branch's changes that need no task. They are merged with this one, so they are tested with it. */
  readonly exempt: readonly Change[];
  /** The other tasks that are still active, and have changed files. */
  readonly mergedWith: readonly string[];
  readonly binding: Binding;
  readonly isThisTree: (run: Run) => boolean;
}

function presentCode(branch: BranchFacts, facts: TaskFacts, contract: Contract): TaskCode {
  const closed = new Map(
    facts.closedChanges?.map(({ path, before, after, content }) => [path, { before, after, content }]),
  );
  // A file that a later task has changed again is shown as this one left it.
  const ownPart = (change: JudgedChange): JudgedChange =>
    isTakenOver(change) ? { ...change, ...closed.get(change.path) } : change;
  const { judged, exempt, otherOwners } = changeSetOf(branch, facts, readScope(contract));
  const changes = judged.map(ownPart);
  const active = branch.tasks.filter(({ task }) => task.state === "active").map(({ task }) => task.id);
  const mergedWith = active.filter((id) => otherOwners.has(id));
  return { changes, exempt, mergedWith, binding: bindingOf(changes, contract.hash), isThisTree: isRunOf(branch.tree) };
}

function mergedCode(facts: TaskFacts, contract: Contract, closing: EventOf<"done">): TaskCode {
  // Version 1 read forbidden entries more narrowly, and none of them matched.
  const entries = closing.version === 1 ? { targets: splitScope(contract).targets, forbidden: [] } : {};
  const scope = readScope({ ...contract, ...entries });
  return {
    changes: facts.closedChanges?.map((change) => ({ ...change, permission: scope.permission(change.path) })) ?? [],
    exempt: [],
    mergedWith: [],
    binding: { diff: closing.diff, contract: contract.hash, unsaved: [] },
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
    changes: files.map(({ path }) => ({ ...unread, path: path as RepoPath, permission: "allowed" })),
    exempt: [],
    mergedWith: [],
    binding: { diff, contract: contract.hash, unsaved: [] },
    isThisTree: (run) => run.edited.length === 0 && since.some((event) => event === run),
  };
}

export function codeOf(branch: BranchFacts, facts: TaskFacts, contract: Contract): TaskCode {
  const { task } = facts;
  const kind = kindOf(facts, branch.adopting);
  const closing = closingOf(task.log);
  if (kind === "frozen" && closing) return mergedCode(facts, contract, closing);
  const hasBegun = kind === "live" && (task.state !== "queue" || lastEvent(task.log, "started") !== undefined);
  if (!hasBegun)
    return { changes: [], exempt: [], mergedWith: [], binding: bindingOf([], contract.hash), isThisTree: () => false };
  return branch.compared ? presentCode(branch, facts, contract) : loggedCode(task, contract);
}
