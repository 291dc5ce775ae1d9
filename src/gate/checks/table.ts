// Every check of the gate. To add one, write its file in this folder and give it a row here.

import { rememberFor } from "../../model/plain-data.js";
import type { Stage } from "../../model/stage.js";
import type { BranchCase } from "../case/branch-case.js";
import type { Case } from "../case/case.js";
import type { BranchFacts } from "../case/facts.js";
import type { Result } from "../verdict.js";
import { checkApproval } from "./approval.js";
import { checkChangesAccounted } from "./changes.js";
import { checkCloseout } from "./closeout.js";
import { checkContract } from "./contract.js";
import { checkDependencies } from "./dependencies.js";
import { checkEarlierWork } from "./earlier.js";
import { checkEvidenceFiles } from "./evidence.js";
import { checkExecutor } from "./executor.js";
import { checkIndependence } from "./independence.js";
import { checkLog } from "./log.js";
import { checkQueuedContracts } from "./queue.js";
import { checkReceipts } from "./receipts.js";
import { checkBranchRecords, checkOtherRecords } from "./records.js";
import { checkResearch } from "./research.js";
import { checkRevert } from "./revert.js";
import { checkReview } from "./review.js";
import { checkRun, checkUntaskedRun } from "./run.js";
import { checkScope } from "./scope.js";
import { checkSensors } from "./sensors.js";
import { checkSkipped } from "./skipped.js";
import { checkState } from "./state.js";
import { checkStored } from "./stored.js";
import { checkNamedTests, checkOldTests, checkUntaskedOldTests } from "./tests.js";

/**
 * Who can fix a failure. `ai run` acts on this: it runs `ai verify` and `ai closeout` itself, gives the executor or the
 * reviewer a turn, and stops for a person or an approver. While it waits for an approver, other tasks go on.
 */
export type Fixer = "person" | "executor" | "ai verify" | "reviewer" | "ai closeout" | "approver";

export interface CheckRow {
  readonly title: string;
  /** Gives nothing where the check does not apply. */
  readonly judge: (facts: Case) => Result | undefined;
  /** What it needs beside the task's records. The site has no git, and leaves out the checks that need it. */
  readonly needs: "nothing" | "evidence files" | "git";
  readonly fixedBy: Fixer;
  /** The task's stage while this is the first check that it fails. */
  readonly stage: Stage;
  /** It applies even to a cancelled task, and to one that was finished before the plane kept logs. */
  readonly appliesAlways?: true;
  /** A failure means that records are damaged, so the task is not started, and no record is added to it. */
  readonly meansDamage?: true;
  /** An approval on the pull request passes it. */
  readonly forgeCanPass?: true;
}

/** A task merges with its branch, so it is held to this too. Where the whole branch is judged, it is said once, there. */
function onItsBranch(judge: (branch: BranchFacts) => Result | undefined): CheckRow["judge"] {
  const judgeOnce = rememberFor(judge);
  return ({ branch }) => (branch.compared && !branch.whole ? judgeOnce(branch) : undefined);
}

/** The checks on one task, in the order in which failures should be fixed. */
const TASK_CHECKS = {
  log: {
    title: "Event log",
    judge: checkLog,
    needs: "nothing",
    fixedBy: "person",
    stage: "blocked",
    appliesAlways: true,
    meansDamage: true,
  },
  stored: { title: "Stored records", judge: checkStored, needs: "git", fixedBy: "person", stage: "blocked" },
  state: {
    title: "State",
    judge: checkState,
    needs: "nothing",
    fixedBy: "person",
    stage: "working",
    appliesAlways: true,
  },
  receipts: {
    title: "Receipts",
    judge: checkReceipts,
    needs: "nothing",
    fixedBy: "person",
    stage: "blocked",
    appliesAlways: true,
    meansDamage: true,
  },
  contract: { title: "Contract", judge: checkContract, needs: "nothing", fixedBy: "person", stage: "blocked" },
  dependencies: {
    title: "Dependencies",
    judge: checkDependencies,
    needs: "nothing",
    fixedBy: "person",
    stage: "waiting",
  },
  records: {
    title: "Other records",
    judge: onItsBranch(checkOtherRecords),
    needs: "git",
    fixedBy: "person",
    stage: "blocked",
  },
  scope: { title: "Scope", judge: checkScope, needs: "git", fixedBy: "executor", stage: "working" },
  earlier: { title: "Earlier work", judge: checkEarlierWork, needs: "git", fixedBy: "executor", stage: "working" },
  research: { title: "Research digest", judge: checkResearch, needs: "nothing", fixedBy: "executor", stage: "working" },
  sensors: { title: "Sensors", judge: checkSensors, needs: "git", fixedBy: "person", stage: "blocked" },
  run: { title: "Run", judge: checkRun, needs: "nothing", fixedBy: "ai verify", stage: "working" },
  tests: { title: "Old tests", judge: checkOldTests, needs: "nothing", fixedBy: "executor", stage: "working" },
  named: { title: "Named tests", judge: checkNamedTests, needs: "nothing", fixedBy: "executor", stage: "working" },
  skipped: { title: "Skipped commands", judge: checkSkipped, needs: "nothing", fixedBy: "executor", stage: "working" },
  evidence: {
    title: "Evidence",
    judge: checkEvidenceFiles,
    needs: "evidence files",
    fixedBy: "executor",
    stage: "working",
    appliesAlways: true,
  },
  executor: {
    title: "Executor receipt",
    judge: checkExecutor,
    needs: "nothing",
    fixedBy: "executor",
    stage: "working",
  },
  review: {
    title: "Review",
    judge: checkReview,
    needs: "nothing",
    fixedBy: "reviewer",
    stage: "review",
    forgeCanPass: true,
  },
  independence: {
    title: "Independence",
    judge: checkIndependence,
    needs: "nothing",
    fixedBy: "approver",
    stage: "review",
    forgeCanPass: true,
  },
  closeout: { title: "Closeout", judge: checkCloseout, needs: "nothing", fixedBy: "ai closeout", stage: "closeout" },
  approval: {
    title: "Approval",
    judge: checkApproval,
    needs: "nothing",
    fixedBy: "approver",
    stage: "approval",
    forgeCanPass: true,
  },
  queue: {
    title: "Queued contracts",
    judge: onItsBranch(checkQueuedContracts),
    needs: "git",
    fixedBy: "approver",
    stage: "approval",
    forgeCanPass: true,
  },
  revert: {
    title: "Revert",
    judge: onItsBranch(checkRevert),
    needs: "git",
    fixedBy: "approver",
    stage: "approval",
    forgeCanPass: true,
  },
} satisfies Record<string, CheckRow>;

export interface BranchCheckRow {
  readonly title: string;
  readonly judge: (branch: BranchCase) => Result | undefined;
  readonly forgeCanPass?: true;
}

/** The checks on a whole branch, beside its tasks' own. */
const BRANCH_CHECKS = {
  records: { title: TASK_CHECKS.records.title, judge: checkBranchRecords },
  queue: { title: TASK_CHECKS.queue.title, judge: checkQueuedContracts, forgeCanPass: true },
  revert: { title: TASK_CHECKS.revert.title, judge: checkRevert, forgeCanPass: true },
  changes: { title: "Changed files", judge: checkChangesAccounted },
  run: { title: TASK_CHECKS.run.title, judge: checkUntaskedRun },
  tests: { title: TASK_CHECKS.tests.title, judge: checkUntaskedOldTests },
  skipped: { title: TASK_CHECKS.skipped.title, judge: checkSkipped },
} satisfies Record<string, BranchCheckRow>;

export type CheckId = keyof typeof TASK_CHECKS;
export type BranchCheckId = keyof typeof BRANCH_CHECKS;

export const taskChecks = Object.entries(TASK_CHECKS) as [CheckId, CheckRow][];
export const branchChecks = Object.entries(BRANCH_CHECKS) as [BranchCheckId, BranchCheckRow][];

export const DAMAGE_CHECKS = taskChecks.filter(([, row]) => row.meansDamage).map(([id]) => id);

const EVERY_CHECK = { ...BRANCH_CHECKS, ...TASK_CHECKS };

export const rowOf = (id: CheckId): CheckRow => TASK_CHECKS[id];
export const titleOfCheck = (id: CheckId | BranchCheckId): string => EVERY_CHECK[id].title;
