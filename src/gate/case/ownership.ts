// Divides a branch's changes among its tasks.

import type { Change } from "../../model/change.js";
import { closingOf, hasEvent, lastEvent, loggedPhase, phaseOf, workAt } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import { PLANE, type RepoPath } from "../../model/paths.js";
import { groupBy, lazy, rememberFor, unique } from "../../model/plain-data.js";
import { isPolicyPath } from "../../model/policy.js";
import { isFinished } from "../../model/task-folder.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import type { JudgedChange } from "../verdict.js";
import { alteredTests } from "./altered-tests.js";
import { type EarlierWork, earlierWork } from "./earlier-work.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { kindOf } from "./kind.js";
import { filesLeftBy, lastOwner, leftFiles, unknownVersions } from "./left-files.js";
import { isCi } from "./safety-floor.js";
import { scopeOf } from "./terms.js";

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

/** Whether the task was already active at the base, and its log has seen no file change since. */
function isIdle({ task, baseLog }: TaskHistory): boolean {
  return loggedPhase(baseLog) === "active" && !workAt(task.log.events.slice(baseLog.events.length));
}

/** Whether the task may still change files. The task being judged counts even if its records are unsound. */
function isOpen(history: TaskHistory, facts: BranchFacts, judged?: string): boolean {
  const { id, log, state } = history.task;
  if (isFinished(state) && closingOf(log)) return false;
  const isSound = !log.fault && state === "active" && isWorkedOn(history, facts);
  return isSound || id === judged;
}

/** A finished task's file that is back at the base's version. Git shows no change there, but the task's work is undone. */
function revertedChange(path: RepoPath, { tree }: BranchFacts): Change {
  const version = tree.get(path) ?? "";
  const content = { kind: "text", before: "", after: "", hunks: [] } as const;
  return { path, before: version, after: version, digest: "reverted", unsaved: [], content };
}

function findClaims(facts: BranchFacts, judged?: string): Claim[] {
  const leftAt = leftFiles(facts, judged);
  const changes = new Map(facts.changes.map((change) => [change.path, change]));
  for (const [path, left] of leftAt) {
    const isMerged = left.every((one) => one.isMerged);
    const { digest, unsaved = [] } = changes.get(path) ?? {};
    if (!digest && !isMerged) changes.set(path, { ...revertedChange(path, facts), unsaved });
  }

  const open = facts.tasks
    .filter((history) => isOpen(history, facts, judged))
    .map((history) => ({ id: history.task.id, scope: scopeOf(history), isIdle: isIdle(history) }));
  return [...changes.values()].map((found) => {
    const left = leftAt.get(found.path) ?? [];
    const change = { ...found, unsaved: unknownVersions(found, left) };
    const owner = lastOwner(facts, change, left);
    if (owner) return { change, owners: [owner.task] };
    const allowed = open.filter(({ scope }) => scope.permission(change.path) === "allowed");
    const working = allowed.filter(({ isIdle }) => !isIdle);
    const owners = working.length > 0 ? working : allowed;
    return { change, owners: owners.map(({ id }) => id), leftBy: left.at(-1)?.task };
  });
}

export const claimChanges = rememberFor((facts: BranchFacts): readonly Claim[] => findClaims(facts));

function indexClaims(claims: readonly Claim[]) {
  const held = claims.flatMap((claim) => claim.owners.map((owner) => ({ owner, claim })));
  const byOwner = groupBy(held, ({ owner }) => owner);
  return {
    byPath: new Map<string, Claim>(claims.map((claim) => [claim.change.path, claim])),
    unowned: claims.filter(({ owners }) => owners.length === 0),
    ownedBy: (id: string): Claim[] => byOwner.get(id)?.map(({ claim }) => claim) ?? [],
  };
}

const sharedClaims = rememberFor((facts: BranchFacts) => indexClaims(claimChanges(facts)));

/** The claims are the same for every task, but for one that counts only because it is being judged. */
function claimsWhileJudging(facts: BranchFacts, history: TaskHistory) {
  const { id } = history.task;
  const leavesMore = filesLeftBy(history, id).length > filesLeftBy(history).length;
  const opens = isOpen(history, facts, id) && !isOpen(history, facts);
  return leavesMore || opens ? indexClaims(findClaims(facts, id)) : sharedClaims(facts);
}

const activeIds = rememberFor(({ tasks }: BranchFacts) =>
  tasks.filter(({ task }) => task.state === "active").map(({ task }) => task.id),
);

/** The changes of a cancelled task that had a risk above low, an objection or a command. No exemption lets them through. */
export function abandonedWork(facts: BranchFacts, changes: readonly Change[]): EarlierWork[] {
  const asksMore = ({ risk, objection, rejectedAsIs, unmetContracts }: EarlierWork): boolean =>
    risk !== "low" ||
    objection !== undefined ||
    rejectedAsIs ||
    unmetContracts.some(({ commands }) => commands.length > 0);
  return earlierWork(facts, changes).filter((work) => work.cancelled && asksMore(work));
}

/** The plane itself, the lines that `ai init` adds to the project's files, and a new CI file with its `include`. */
function isPartOfAdopting({ path, before }: Change): boolean {
  if (path.startsWith(`${PLANE}/`) || [".gitignore", ".gitattributes", ".prettierignore"].includes(path)) return true;
  const fromTop = path.replace(/^(?:\.\.\/)+/, "");
  return fromTop === ".gitlab-ci.yml" || (!before && fromTop.startsWith(".") && isCi(fromTop));
}

/** Whether a change that no task owns needs none. */
export const exemption = rememberFor((facts: BranchFacts): ((change: Change) => boolean) => {
  const { adopting, policy, revert } = facts;
  const configured = anyPathTest(policy.unaccountedPaths);
  const abandoned = lazy(() => new Set(abandonedWork(facts, facts.changes).flatMap(({ paths }) => paths)));
  return (change) => {
    const { path } = change;
    if (revert?.paths.has(path) || (adopting && isPartOfAdopting(change))) return true;
    if (!configured(path) || isPolicyPath(policy, path)) return false;
    return alteredTests(facts, [change]).length === 0 && !abandoned().has(path);
  };
});

interface ChangeSet {
  /** The task's own changes, and those that nobody accounts for. */
  readonly judged: JudgedChange[];
  /** The changes that need no task. */
  readonly exempt: Change[];
  /** The active tasks that own changes which this one does not. */
  readonly mergedWith: string[];
}

export function changeSetOf(facts: BranchFacts, history: TaskHistory): ChangeSet {
  const { task } = history;
  const scope = scopeOf(history);
  const isExempt = exemption(facts);
  const closing = isFinished(task.state) ? closingOf(task.log) : undefined;
  const closedFiles = closing?.merged ? [] : closing?.files;
  const closed = new Map(closedFiles?.map((file) => [file.path, file]));
  const judged: JudgedChange[] = [];
  const exempt: Change[] = [];
  const { byPath, unowned, ownedBy } = claimsWhileJudging(facts, history);
  const onClosedFiles = [...closed.keys()].flatMap((path) => byPath.get(path) ?? []);
  for (const { change, owners, leftBy } of unique([...unowned, ...ownedBy(task.id), ...onClosedFiles])) {
    const permission = scope.permission(change.path);
    const file = closed.get(change.path);
    const stack = facts.stacks?.get(change.path);
    const isBeyondAnyTask = facts.adopting && isPartOfAdopting(change);
    if (owners.includes(task.id)) {
      judged.push({ ...change, permission: "allowed", own: stack?.digest });
    } else if (owners.length > 0) {
      // A later task has taken the file over, so this one answers for it as it left it.
      const layer = stack?.layers.find((one) => one.task === task.id);
      const left = layer ?? file;
      if (left)
        judged.push({ ...change, digest: left.digest, own: left.own, unsaved: [], permission, otherTask: owners[0] });
    } else if (leftBy) {
      judged.push({ ...change, permission: "altered", otherTask: leftBy });
    } else if (isExempt(change) && (permission !== "forbidden" || isBeyondAnyTask)) {
      exempt.push(change);
    } else if (permission === "allowed") {
      // The file is in this task's scope and the task does not own it, so it was changed after the task finished.
      judged.push({ ...change, permission: "altered", otherTask: task.id });
    } else {
      judged.push({ ...change, permission });
    }
  }
  const mergedWith = activeIds(facts).filter((id) => ownedBy(id).some(({ owners }) => !owners.includes(task.id)));
  return { judged: judged.sort((left, right) => compareText(left.path, right.path)), exempt, mergedWith };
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
