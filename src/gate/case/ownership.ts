// Divides a branch's changes among its tasks.
import type { Change } from "../../model/change.js";
import type { EventOf } from "../../model/events.js";
import { closingOf, hasEvent, lastEvent, loggedPhase, phaseOf } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import { PLANE, type RepoPath } from "../../model/paths.js";
import { groupBy, lazy } from "../../model/plain-data.js";
import { isPolicyPath } from "../../model/policy.js";
import { isFinished } from "../../model/task-folder.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import { readScope, type Scope } from "../../validate/scope.js";
import type { JudgedChange } from "../verdict.js";
import { alteredTests } from "./altered-tests.js";
import { type EarlierWork, earlierWork } from "./earlier-work.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { kindOf } from "./kind.js";
import { termsOf } from "./terms.js";

interface Claimant {
  readonly id: string;
  readonly scope: Scope;
  readonly closing?: EventOf<"done">;
  readonly frozen?: boolean;
}

/** `owners` may change the file or left it so. `leftBy` finished with it in another state. */
export interface Claim {
  readonly change: Change;
  readonly owners: readonly string[];
  readonly leftBy?: string;
}

/** Whether a started task does work in this change: its log has grown since the base, and did not close before it. */
function isWorkedOn({ task, baseLog }: TaskHistory, { onTarget }: Pick<BranchFacts, "onTarget">): boolean {
  if (!lastEvent(task.log, "started") || loggedPhase(task.log) === "cancelled") return false;
  if (isFinished(task.state)) return !hasEvent(baseLog, closingOf(task.log));
  return task.state === "active" && (onTarget || !hasEvent(baseLog, task.log.events.at(-1)));
}

function claimants(facts: BranchFacts, judged: string | undefined): Claimant[] {
  return facts.tasks.flatMap((history) => {
    const { id, log, state } = history.task;
    const closing = isFinished(state) ? closingOf(log) : undefined;
    const isSound = !log.fault && isWorkedOn(history, facts) && (state === "active" || closing !== undefined);
    if (!isSound && id !== judged) return [];
    return { id, scope: readScope(termsOf(history).contract), closing, frozen: hasEvent(history.targetLog, closing) };
  });
}

/** A file as a finished task left it. */
interface LeftFile {
  readonly task: Claimant;
  readonly closing: EventOf<"done">;
  readonly file: EventOf<"done">["files"][number];
}

/** For each path, what finished tasks left there within their scopes, the latest last. */
function leftFiles(tasks: readonly Claimant[]): Map<RepoPath, LeftFile[]> {
  const left = tasks.flatMap((task): LeftFile[] => {
    const { closing, scope } = task;
    if (!closing) return [];
    const allowed = closing.files.filter(({ path }) => scope.permission(path) === "allowed");
    return allowed.map((file) => ({ task, closing, file }));
  });
  left.sort((first, second) => compareText(first.closing.at, second.closing.at));
  return groupBy(left, ({ file }) => file.path as RepoPath);
}

/** A finished task's file that is back at the base's version. Git shows no change there, but the task's work is undone. */
function revertedChange(path: RepoPath, { tree }: BranchFacts): Change {
  const version = tree.get(path) ?? "";
  const content = { kind: "text", before: "", after: "", hunks: [] } as const;
  return { path, before: version, after: version, digest: "reverted", unsaved: [], content };
}

function isAsLeft(change: Change, { file, closing }: LeftFile): boolean {
  const isSame = file.digest === change.digest || file.after === change.after;
  return isSame && change.unsaved.every((digest) => closing.unsaved.includes(digest));
}

/** The task being judged counts even if its records are unsound: other checks say so. */
export function claimChanges(facts: BranchFacts, judged?: string): Claim[] {
  const tasks = claimants(facts, judged);
  const leftAt = leftFiles(tasks);
  const changes = new Map(facts.changes.map((change) => [change.path, change]));
  for (const [path, left] of leftAt) {
    const isMerged = left.every(({ task }) => task.frozen);
    if (!changes.has(path) && !isMerged) changes.set(path, revertedChange(path, facts));
  }

  const unfinished = tasks.filter(({ closing }) => !closing);
  return [...changes.values()].map((change) => {
    const last = leftAt.get(change.path)?.at(-1);
    if (last && isAsLeft(change, last)) return { change, owners: [last.task.id] };
    const owners = unfinished.filter(({ scope }) => scope.permission(change.path) === "allowed");
    return { change, owners: owners.map(({ id }) => id), leftBy: last?.task.id };
  });
}

/** The changes of a cancelled task that had a risk above low, an objection or a command. No exemption lets them through. */
export function abandonedWork(facts: BranchFacts, changes: readonly Change[]): EarlierWork[] {
  const asksMore = ({ risk, objection, rejectedAsIs, unmetContracts }: EarlierWork): boolean =>
    risk !== "low" ||
    objection !== undefined ||
    rejectedAsIs ||
    unmetContracts.some(({ commands }) => commands.length > 0);
  return earlierWork(facts, changes).filter((work) => work.cancelled && asksMore(work));
}

/** Whether a change that no task owns needs none. */
export function exemption(facts: BranchFacts): (change: Change) => boolean {
  const { adopting, policy } = facts;
  const configured = anyPathTest(policy.unaccountedPaths);
  const abandoned = lazy(() => new Set(abandonedWork(facts, facts.changes).flatMap(({ paths }) => paths)));
  return (change) => {
    const { path } = change;
    if (adopting && (path.startsWith(`${PLANE}/`) || path === ".gitignore")) return true;
    if (!configured(path) || isPolicyPath(policy, path)) return false;
    return alteredTests(facts, [change]).length === 0 && !abandoned().has(path);
  };
}

/** `judged` has a task's own changes and those that nobody accounts for. `exempt` has those that need no task. */
export function changeSetOf(
  facts: BranchFacts,
  { task }: TaskHistory,
  scope: Scope,
): { judged: JudgedChange[]; exempt: Change[]; otherOwners: Set<string> } {
  const isExempt = exemption(facts);
  const closing = isFinished(task.state) ? closingOf(task.log) : undefined;
  const closed = new Map(closing?.files.map((file) => [file.path, file]));
  const judged: JudgedChange[] = [];
  const exempt: Change[] = [];
  const otherOwners = new Set<string>();
  for (const { change, owners, leftBy } of claimChanges(facts, task.id)) {
    const permission = scope.permission(change.path);
    const file = closed.get(change.path);
    const isPartOfAdopting = facts.adopting && change.path.startsWith(".");
    if (owners.includes(task.id)) {
      judged.push({ ...change, permission: "allowed" });
    } else if (owners.length > 0) {
      for (const owner of owners) otherOwners.add(owner);
      // A later task has taken the file over, so this one answers for it as it left it.
      if (file) judged.push({ ...change, digest: file.digest, unsaved: [], permission, otherTask: owners[0] });
    } else if (leftBy) {
      judged.push({ ...change, permission: "altered", otherTask: leftBy });
    } else if (isExempt(change) && (permission !== "forbidden" || isPartOfAdopting)) {
      exempt.push(change);
    } else if (permission === "allowed") {
      // The file is in this task's scope and the task does not own it, so it was changed after the task finished.
      judged.push({ ...change, permission: "altered", otherTask: task.id });
    } else {
      judged.push({ ...change, permission });
    }
  }
  return { judged: judged.sort((left, right) => compareText(left.path, right.path)), exempt, otherOwners };
}

/** Whether the branch must pass this task's gate. Queuing, cancelling and archiving need none. */
export function needsVerdict(history: TaskHistory, facts: BranchFacts): boolean {
  const { task } = history;
  if (kindOf(history, facts.adopting) !== "live" || phaseOf(task) === "cancelled") return false;
  return (
    isFinished(task.state) ||
    isWorkedOn(history, facts) ||
    (task.state === "queue" && lastEvent(task.log, "started") !== undefined)
  );
}
