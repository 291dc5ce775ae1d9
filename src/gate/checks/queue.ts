// Checks the records of the tasks that have no verdict of their own on this branch: merged, cancelled and queued ones.
import { eventsOf, hasEvent, lastEvent, loggedPhase } from "../../model/log.js";
import { SIGNERS_FILE } from "../../model/policy.js";
import type { Task } from "../../model/task.js";
import { CLOSEOUT_FILE, CONTRACT_FILE, EVIDENCE_FILE, isFinished } from "../../model/task-folder.js";
import { listSome } from "../../model/wording.js";
import { parseContractText } from "../../parse/contract.js";
import { lostReceipts } from "../../validate/history-checks.js";
import type { BranchFacts, TaskHistory } from "../case/facts.js";
import { needsVerdict } from "../case/ownership.js";
import { weakenings } from "../case/terms.js";
import { fail, pass, type Result } from "../verdict.js";
import { lostEvidence } from "./evidence.js";
import { logFault } from "./log.js";

const MOST_FAULTS = 10;

/** What each of a finished task's records says. Layout, a contract's `relations` and the notes may change. */
const SUBSTANCE: Readonly<Record<string, (task: Task) => unknown>> = {
  [CONTRACT_FILE]: ({ contract }) => contract.hash,
  [CLOSEOUT_FILE]: ({ closeout }) => closeout && { ...closeout, hash: undefined },
  [EVIDENCE_FILE]: ({ evidence }) => evidence.map(({ artifact, ...item }) => [item, artifact?.path, artifact?.sha256]),
};

const isFaulty = ({ diagnostics }: Task, name: string): boolean =>
  diagnostics.some(({ file }) => file.endsWith(`/${name}`));

/** The records of a task that had ended at the base, and that now say something else. */
function rewrittenRecords({ task, atBase }: TaskHistory): string[] {
  const before = atBase?.();
  if (!before || !isFinished(before.state)) return [];
  const rewritten = Object.entries(SUBSTANCE).flatMap(([name, read]) => {
    // A record that `docs lint` refused must be free to be mended.
    if (isFaulty(before, name)) return [];
    return isFaulty(task, name) || JSON.stringify(read(before)) !== JSON.stringify(read(task)) ? name : [];
  });
  // A task that was reopened and then cancelled may have gained receipts on the way.
  const isReopened = loggedPhase(task.log) === "cancelled" && !hasEvent(before.log, lastEvent(task.log, "cancelled"));
  const gained = isReopened ? eventsOf(task.log, "receipt").map(({ sha256 }) => sha256) : [];
  const known = new Set([...before.receipts.map(({ hash }) => hash), ...gained]);
  const added = task.receipts.filter(({ hash }) => !known.has(hash)).map(({ file }) => file);
  const moved = isFinished(task.state) ? [] : [`its folder, which now lies in ${task.state}/`];
  return [...rewritten, ...added, ...moved];
}

function recordFault(history: TaskHistory, { evidenceFiles }: BranchFacts): string | undefined {
  const brokenLog = logFault(history);
  if (brokenLog) return brokenLog;
  const lost = lostReceipts(history.task, history.committedReceipts);
  if (lost.length > 0) return `A recorded receipt has been changed or removed: ${listSome(lost)}.`;
  const rewritten = rewrittenRecords(history);
  if (rewritten.length > 0) return `It had ended before this branch, which changes ${listSome(rewritten)}.`;
  return evidenceFiles && lostEvidence(history.task, evidenceFiles);
}

export function checkOtherRecords(facts: BranchFacts): Result | undefined {
  const others = facts.tasks.filter((history) => !needsVerdict(history, facts));
  const faults = [
    ...facts.removed.map((id) => `${id} had a log or receipts, or had ended, and its folder has been removed.`),
    ...others.flatMap((history) => {
      const fault = recordFault(history, facts);
      return fault ? `${history.task.id}: ${fault}` : [];
    }),
  ];
  if (faults.length === 0) return undefined;
  const fix = "Restore those records from git. To drop a task, run `ai task cancel`; to change one, `ai task reopen`.";
  return fail("checked", faults.slice(0, MOST_FAULTS).join(" "), fix);
}

/** How the branch weakens the contract of a task that it does not work on. A cancelled one can be reopened. */
export function contractWeakenings(history: TaskHistory, facts: BranchFacts): string[] {
  const { task, atBase, targetContract } = history;
  if (facts.onTarget || needsVerdict(history, facts)) return [];
  const before = atBase?.();
  if (!before || isFinished(before.state)) return [];
  if (isFaulty(task, CONTRACT_FILE) && !isFaulty(before, CONTRACT_FILE)) return ["makes it invalid"];
  const onTarget = targetContract === undefined ? undefined : parseContractText(targetContract, task.id).contract;
  return onTarget?.hash === task.contract.hash ? [] : weakenings(before.contract, task.contract);
}

function approvalFault({ task, baseLog }: TaskHistory, { signers, signedContracts }: BranchFacts): string | undefined {
  const approval = lastEvent(task.log, "contract-approved");
  if (!approval || hasEvent(baseLog, approval)) return "no person has approved that";
  if (approval.contract !== task.contract.hash) return `it has changed again since ${approval.by} approved it`;
  const isAccepted = signers === undefined || signedContracts.has(approval.hash);
  return isAccepted ? undefined : `its approval is not signed by a key in the target's ${SIGNERS_FILE}`;
}

export function checkQueuedContracts(facts: BranchFacts): Result | undefined {
  const weakened = facts.tasks.flatMap((history) => {
    const ways = contractWeakenings(history, facts);
    const edit = `The edit to the contract of ${history.task.id} ${ways.join(", ")}`;
    return ways.length > 0 ? { id: history.task.id, edit, fault: approvalFault(history, facts) } : [];
  });
  if (weakened.length === 0) return undefined;
  const refused = weakened.filter(({ fault }) => fault);
  const [first] = refused;
  const isSigned = facts.signers !== undefined;
  if (!first) {
    const details = weakened.map(({ edit }) => `${edit}, and a person approved that.`);
    return pass(isSigned ? "checked" : "claimed", details.slice(0, MOST_FAULTS).join(" "));
  }
  const details = refused.map(({ edit, fault }) => `${edit}, and ${fault}.`);
  const fix = `Undo the edit, or a person runs: ai approve ${first.id}${isSigned ? " --key FILE" : ""}`;
  return fail("missing", details.slice(0, MOST_FAULTS).join(" "), fix);
}
