// The gate for one task: one pure function from facts to a verdict.

import type { Run, TaskEvent } from "../model/events.js";
import { lastEvent, phaseOf } from "../model/log.js";
import { rememberFor, unique } from "../model/plain-data.js";
import { cannotFail, skipReason } from "../model/skipped-commands.js";
import { locateTaskFile } from "../model/task-folder.js";
import { namedTests } from "../validate/named-tests.js";
import { type Case, openCase } from "./case/case.js";
import { currentRun, decidingRun } from "./case/deciding-run.js";
import type { BranchFacts, TaskFacts } from "./case/facts.js";
import { sameCode } from "./case/identity.js";
import { changesTestsOf } from "./case/test-changes.js";
import { runnable } from "./checks/run.js";
import { type CheckId, type CheckRow, taskChecks } from "./checks/table.js";
import { doubtOf } from "./checks/tests.js";
import { awaitsForge, withForge } from "./forge.js";
import { stageOf } from "./stage.js";
import { type Check, isTakenOver, type Verdict } from "./verdict.js";

export function runChecks(facts: Case, isWanted: (row: CheckRow) => boolean): Check[] {
  const checks: Check[] = [];
  for (const [id, row] of taskChecks) {
    const result = isWanted(row) ? row.judge(facts) : undefined;
    if (!result) continue;
    const counted = row.forgeCanPass ? withForge(result, facts.branch, facts.kind === "frozen") : result;
    checks.push({ id, ...counted });
  }
  return checks;
}

const hasPassed = (checks: readonly Check[], id: CheckId): boolean =>
  checks.some((check) => check.id === id && check.passed && !check.leftToForge);

/** Whether a command that could have failed passed on this code. */
function isTested(facts: Case, checks: readonly Check[]): boolean {
  const runCheck = checks.find(({ id }) => id === "run");
  if (runCheck) return runCheck.passed && !runnable(facts.commands).every(cannotFail);
  // The task needs no command, but one may have been run for an earlier task's sake.
  const run = currentRun(facts);
  if (!run) return false;
  const ran = run.commands.filter(({ skipped }) => !skipped);
  return ran.every(({ exit }) => exit === 0) && ran.some(({ command }) => !cannotFail(command));
}

function assuranceOf({ branch }: Case, checks: readonly Check[], tested: boolean): Verdict["assurance"] {
  if (hasPassed(checks, "approval") || branch.forgeApproval?.by) return "approved";
  // With no executor on record, the reviewer may be the author.
  const lacksExecutor = checks.some(({ id, label }) => id === "executor" && label === "missing");
  if (hasPassed(checks, "review") && !lacksExecutor) return "reviewed";
  return tested ? "tested" : "unverified";
}

function currentRecords(facts: Case): string[] {
  const { log, receipts } = facts.task;
  function isCurrent(event: TaskEvent): boolean {
    if (event.type === "run" || event.type === "exec") return facts.isThisTree(event);
    return event.type === "approved" && !facts.staleness(event);
  }
  const currentReceipts = receipts.filter((one) => one.validity === "valid" && !facts.receiptStaleness(one));
  return [...log.events.filter(isCurrent), ...currentReceipts].map(({ hash }) => hash);
}

function changedSince(facts: Case): Verdict["changedSince"] {
  const { binding, task } = facts;
  const review = facts.loggedReceipts.get(facts.latest("qa")?.hash ?? "");
  const approval = lastEvent(task.log, "approved");
  // The log does not know which code a hand-written receipt was about.
  const bound = [review, approval].filter((event) => event !== undefined).filter(({ diff }) => diff);
  const isEdited = task.contract.hash !== binding.contract;
  return {
    code: bound.some((event) => !sameCode(event, binding, facts.earlierDiffs)),
    contract: isEdited || bound.some(({ contract }) => contract !== binding.contract),
  };
}

const uncommittedTasks = rememberFor(({ bookkeeping, uncommitted }: BranchFacts) => {
  const records = bookkeeping.filter((path) => uncommitted.has(path));
  return new Set(records.map((path) => locateTaskFile(path)?.id));
});

function isCommitted({ branch, task, changes, exempt }: Case): boolean {
  if (uncommittedTasks(branch).has(task.id)) return false;
  return ![...changes, ...exempt].some(({ path }) => branch.uncommitted.has(path));
}

export function judge(branch: BranchFacts, taskFacts: TaskFacts, liveRun?: Run): Verdict {
  const facts = openCase(branch, taskFacts, liveRun);
  const { task, kind, terms, frozen, changes, commands } = facts;
  const isJudged = kind !== "history" && phaseOf(task) !== "cancelled";
  const checks = runChecks(facts, ({ appliesAlways = false }) => isJudged || appliesAlways);
  const tested = isJudged && isTested(facts, checks);
  const run = currentRun(facts);
  return {
    task: task.id,
    ready: checks.every((check) => check.passed),
    tested,
    skipped: commands.filter(skipReason),
    committed: isCommitted(facts),
    ...stageOf(facts, checks),
    kind,
    checks,
    awaitsForge: awaitsForge(facts, checks),
    forgeApprover: branch.forgeApproval?.by,
    risk: facts.risk,
    riskReasons: facts.riskReasons,
    assurance: assuranceOf(facts, checks, tested),
    target: frozen?.target ?? branch.target,
    base: frozen?.base ?? branch.base,
    head: frozen?.head ?? branch.head,
    uncommitted: !frozen && changes.some(({ path }) => branch.uncommitted.has(path)),
    contract: terms.contract,
    contractSource: terms.source,
    amendments: terms.amendments,
    binding: facts.binding,
    earlierDiffs: facts.earlierDiffs,
    merged: facts.merged,
    changes,
    commands,
    packageCommands: facts.projectChecks.packageCommands,
    sensors: facts.projectChecks.sensors,
    verification: facts.projectChecks.verification,
    testedTree: hasPassed(checks, "run") || tested ? decidingRun(facts)?.tree : undefined,
    doubt: checks.some(({ leftToForge }) => leftToForge) ? "only the forge has its review" : doubtOf(run?.tests),
    tests: run?.tests,
    coverage: run?.coverage,
    unloggedRun: liveRun,
    changesTests: changesTestsOf(facts.latest("executor")),
    namedTests: namedTests(task, run),
    current: kind === "history" ? [] : currentRecords(facts),
    mergedWith: facts.mergedWith,
    changedBy: unique(changes.filter(isTakenOver).flatMap(({ otherTask }) => otherTask ?? [])),
    changedSince: changedSince(facts),
  };
}
