// The gate: one pure function from facts to a verdict.

import { unique } from "../model/collections.js";
import type { Run } from "../model/events.js";
import { lastEvent, phaseOf } from "../model/log.js";
import { skipReason } from "../model/skipped-commands.js";
import { locateTaskFile } from "../model/task-folder.js";
import { type Case, openCase } from "./case/case.js";
import type { BranchFacts, TaskFacts } from "./case/facts.js";
import { sameCode } from "./case/identity.js";
import { checkApproval } from "./checks/approval.js";
import { checkContract, checkDependencies, checkResearch, checkScope, checkStored } from "./checks/dependencies.js";
import { checkEarlierWork } from "./checks/earlier.js";
import { checkEvidenceFiles } from "./checks/evidence.js";
import { checkLog, checkReceipts, checkState } from "./checks/log.js";
import { checkOtherRecords, checkQueuedContracts } from "./checks/queue.js";
import { checkCloseout, checkExecutor, checkIndependence, checkReview } from "./checks/review.js";
import { checkRun, checkSkipped, decidingRun, isTested } from "./checks/run.js";
import { checkSensors } from "./checks/sensors.js";
import type { CheckId } from "./checks/table.js";
import { stageOf } from "./stage.js";
import { type Check, isTakenOver, type Result, type Verdict } from "./verdict.js";

/** A task merges with its branch, so it is held to these too. Where the whole branch is judged, they are said once. */
const ofBranch =
  (check: (branch: BranchFacts) => Result | undefined) =>
  ({ branch }: Case): Result | undefined =>
    branch.compared && !branch.whole ? check(branch) : undefined;

/** In the order in which they are mended. A check that does not apply gives nothing. */
const CHECKS: readonly (readonly [CheckId, (facts: Case) => Result | undefined])[] = [
  ["log", checkLog],
  ["stored", checkStored],
  ["state", checkState],
  ["receipts", checkReceipts],
  ["contract", checkContract],
  ["dependencies", checkDependencies],
  ["records", ofBranch(checkOtherRecords)],
  ["scope", checkScope],
  ["earlier", checkEarlierWork],
  ["research", checkResearch],
  ["sensors", checkSensors],
  ["run", checkRun],
  ["skipped", checkSkipped],
  ["evidence", checkEvidenceFiles],
  ["executor", checkExecutor],
  ["review", checkReview],
  ["independence", checkIndependence],
  ["closeout", checkCloseout],
  ["approval", checkApproval],
  ["queue", ofBranch(checkQueuedContracts)],
];

/** The checks that hold for records of any age. */
const INTEGRITY_CHECKS: readonly CheckId[] = ["log", "receipts", "evidence"];

const ASSURANCE = [
  ["approval", "approved"],
  ["review", "reviewed"],
  ["run", "tested"],
] as const;

function currentRecords(facts: Case): string[] {
  const { log, receipts } = facts.task;
  return [
    ...log.events.filter((event) =>
      event.type === "run" || event.type === "exec"
        ? facts.isThisTree(event)
        : event.type === "approved" && !facts.staleness(event),
    ),
    ...receipts.filter((receipt) => receipt.validity === "valid" && !facts.receiptStaleness(receipt)),
  ].map(({ hash }) => hash);
}

function changedSince(facts: Case): Verdict["changedSince"] {
  const { binding, task } = facts;
  const bound = [facts.loggedReceipts.get(facts.latest("qa")?.hash ?? ""), lastEvent(task.log, "approved")].flatMap(
    (event) => (event?.diff ? event : []),
  );
  return {
    code: bound.some((event) => !sameCode(event, binding)),
    contract: bound.some(({ contract }) => contract !== binding.contract) || task.contract.hash !== binding.contract,
  };
}

export function runChecks(facts: Case, applies: (id: CheckId) => boolean): Check[] {
  return CHECKS.flatMap(([id, check]): Check[] => {
    const result = applies(id) ? check(facts) : undefined;
    return result ? [{ id, ...result }] : [];
  });
}

function isCommitted({ branch, task, changes, exempt }: Case): boolean {
  const records = branch.bookkeeping.filter((path) => locateTaskFile(path)?.id === task.id);
  const files = [...changes, ...exempt].map(({ path }) => path);
  return ![...records, ...files].some((path) => branch.uncommitted.has(path));
}

export function judge(branch: BranchFacts, taskFacts: TaskFacts, liveRun?: Run): Verdict {
  const facts = openCase(branch, taskFacts, liveRun);
  const { task, kind, terms, frozen, changes, commands } = facts;
  const isJudged = kind !== "history" && phaseOf(task) !== "cancelled";
  const checks = runChecks(facts, (id) => isJudged || id === "state" || INTEGRITY_CHECKS.includes(id));
  const passed = (id: CheckId): boolean => checks.some((check) => check.id === id && check.passed);
  // With no executor on record, the reviewer may be the author.
  const lacksExecutor = checks.some(({ id, label }) => id === "executor" && label === "missing");
  const runCheck = checks.find(({ id }) => id === "run");
  const tested = isJudged && isTested(facts, runCheck);
  const vouches = (id: CheckId): boolean => (id === "run" ? tested : passed(id) && !(id === "review" && lacksExecutor));
  return {
    task: task.id,
    ready: checks.every((check) => check.passed),
    tested,
    skipped: commands.filter(skipReason),
    committed: isCommitted(facts),
    ...stageOf(facts, checks),
    kind,
    checks,
    risk: facts.risk,
    riskReasons: facts.riskReasons,
    assurance: ASSURANCE.find(([id]) => vouches(id))?.[1] ?? "unverified",
    target: frozen?.target ?? branch.target,
    base: frozen?.base ?? branch.base,
    head: frozen?.head ?? branch.head,
    uncommitted: !frozen && changes.some(({ path }) => branch.uncommitted.has(path)),
    contract: terms.contract,
    contractSource: terms.source,
    amendments: terms.amendments,
    binding: facts.binding,
    changes,
    commands,
    packageCommands: facts.checks.packageCommands,
    sensors: facts.checks.sensors,
    verification: facts.checks.verification,
    testedTree: passed("run") || tested ? decidingRun(facts)?.tree : undefined,
    current: kind === "history" ? [] : currentRecords(facts),
    mergedWith: facts.mergedWith,
    changedBy: unique(changes.filter(isTakenOver).flatMap(({ otherTask }) => otherTask ?? [])),
    changedSince: changedSince(facts),
  };
}
