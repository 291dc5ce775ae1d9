// The one function that gives a task its stage. It follows from the gate's checks, so the two cannot disagree.

import { eventsOf, lastEvent, phaseOf } from "../model/log.js";
import type { Receipt } from "../model/records.js";
import type { TaskStage } from "../model/stage.js";
import { count, listSome } from "../model/wording.js";
import type { Case } from "./case/case.js";
import { currentRun } from "./case/deciding-run.js";
import type { Dependency } from "./case/facts.js";
import { brokenOrUndecided, changesTestsOf } from "./case/test-changes.js";
import { unfinished } from "./checks/dependencies.js";
import { rowOf } from "./checks/table.js";
import { awaitsForge } from "./forge.js";
import { type Check, failuresOf } from "./verdict.js";

/** The latest receipt, unless the work has begun again since. */
function lastReceipt({ task, loggedReceipts }: Case): Receipt | undefined {
  const receipt = task.receipts.findLast(({ validity }) => validity === "valid");
  const loggedAt = loggedReceipts.get(receipt?.hash ?? "")?.sequence ?? 0;
  const isOver = task.log.events.some(
    ({ type, sequence }) => (type === "retried" || type === "reopened") && sequence > loggedAt,
  );
  return isOver ? undefined : receipt;
}

function objection(status: string | undefined, why: string | undefined): TaskStage | undefined {
  if (status === "blocked" || status === "reject") return { stage: "blocked", why };
  return status === "revise" || status === "revision_required" ? { stage: "revising", why } : undefined;
}

/** What holds a task up at any point of its life: broken records, a dependency, or an agent's objection. */
function obstacle(facts: Case, failures: readonly Check[]): TaskStage | undefined {
  const broken = failures.find(({ id }) => rowOf(id).stage === "blocked");
  if (broken) return { stage: "blocked", why: broken.detail };
  const mayYetFinish = ({ phase }: Dependency): boolean => phase === "queue" || phase === "active";
  const hopeless = unfinished(facts.dependencies.filter((dependency) => !mayYetFinish(dependency)));
  if (hopeless.length > 0)
    return { stage: "blocked", why: `It needs a task that will not finish: ${listSome(hopeless, 3)}.` };
  const receipt = lastReceipt(facts);
  const objected = objection(receipt?.status, receipt?.outcome);
  if (objected) return objected;
  const awaited = facts.dependencies.filter(mayYetFinish).map(({ id }) => id);
  return awaited.length > 0 ? { stage: "waiting", why: `Needs ${listSome(awaited, 3)}.` } : undefined;
}

function queuedStage({ task }: Case): TaskStage {
  const audit = eventsOf(task.log, "audited").findLast(({ contract }) => contract === task.contract.hash);
  return objection(audit?.status, `The audit of its contract says: ${audit?.summary}`) ?? { stage: "ready" };
}

/** A task from before the logs fails the gate until it is started, whatever its code. It is as far on as its receipts. */
function unloggedStage(facts: Case): TaskStage {
  const { id, contract } = facts.task;
  const receipt = lastReceipt(facts);
  if (receipt?.role === "executor" && contract.risk !== "low") return { stage: "review", why: receipt.outcome };
  return { stage: "working", why: `It has no log yet: ai task start ${id}` };
}

/** Without git, nothing says which task on a branch must answer for a broken test. */
function uncheckedStage(facts: Case): TaskStage {
  const broken = brokenOrUndecided(currentRun(facts)?.tests);
  const isUnexplained = broken.length > 0 && !changesTestsOf(facts.latest("executor"));
  const known = isUnexplained
    ? `${count(broken.length, "old test")} may be broken, and it gives no reason.`
    : "Its records are complete.";
  const why = `${known} No diff was read here, so only \`ai merge ${facts.task.id}\` can say that it is ready.`;
  return { stage: "unchecked", why };
}

function activeStage(facts: Case, failures: readonly Check[]): TaskStage {
  const { branch, changes } = facts;
  const [failure] = failures;
  const isSubmitted = facts.latest("executor") !== undefined;
  if (failure && rowOf(failure.id).stage === "review" && !isSubmitted) return { stage: "working" };
  if (failure) return { stage: rowOf(failure.id).stage, why: failure.detail };
  if (!isSubmitted && changes.length === 0) return { stage: "working" };
  if (branch.compared) return { stage: "finishing" };
  return uncheckedStage(facts);
}

export function stageOf(facts: Case, checks: readonly Check[]): TaskStage {
  const phase = phaseOf(facts.task);
  const failures = failuresOf({ checks });
  if (phase === "cancelled") return { stage: phase };
  if (phase === "done" || phase === "archive") {
    // Until it is merged, a finished task can fail the gate again.
    const [failure] = failures;
    if (!failure || facts.kind !== "live") return { stage: phase };
    return { stage: awaitsForge(facts, checks) ? rowOf(failure.id).stage : "blocked", why: failure.detail };
  }
  const held = obstacle(facts, failures);
  if (held) return held;
  if (phase === "queue") return queuedStage(facts);
  return lastEvent(facts.task.log, "started") ? activeStage(facts, failures) : unloggedStage(facts);
}
