// Checks on what the executor and the reviewer put their names to.
import { unique } from "../../model/collections.js";
import { isInherited, lastEvent } from "../../model/log.js";
import type { Receipt } from "../../model/records.js";
import { isFinished } from "../../model/task-folder.js";
import { listSome } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { fail, pass, type Result } from "../verdict.js";
import { validApproval } from "./approval.js";
import { firstFault } from "./first-fault.js";

const submit = (id: string): string => `ai submit ${id} --tool TOOL --summary TEXT`;
const review = (id: string): string => `ai qa ${id} --tool TOOL --decision accept|revise|reject --summary TEXT`;
const failedGate = ({ gates }: Receipt): string | undefined => gates.find(({ result }) => result === "fail")?.command;

/** Says why the receipts that are there do not count. */
function uncounted({ task }: Case, role: Receipt["role"]): string {
  const last = task.receipts.findLast((receipt) => receipt.role === role);
  if (!last) return "";
  return ` ${last.file} ${last.validity === "draft" ? "still holds fill-me, so it is a draft" : last.validity === "invalid" ? "does not follow the schema" : "is about other code"}.`;
}

/** Whoever wrote this code under a cancelled task is an executor of it still. */
function executorReceipts({ task, earlier }: Case): Receipt[] {
  const tasks = [task, ...earlier.filter(({ cancelled }) => cancelled).map((work) => work.task)];
  return tasks.flatMap(({ receipts }) => receipts).filter(({ role }) => role === "executor");
}

export function checkExecutor(facts: Case): Result | undefined {
  const { id } = facts.task;
  const receipt = facts.latest("executor");
  if (!receipt) {
    const missing = `There is no executor receipt that counts.${uncounted(facts, "executor")}`;
    if (facts.needs("implementation_receipt")) return fail("missing", missing, submit(id));
    const isReviewed = facts.latest("qa")?.status === "accept" && !facts.closedInVersion1;
    const reopen = isFinished(facts.task.state) ? `ai task reopen ${id} --reason TEXT. ` : "";
    const reason = "Without one, the reviewer cannot be told apart from whoever did the work.";
    return isReviewed
      ? fail("missing", `${missing} ${reason}`, `${reopen}From the session that did the work: ${submit(id)}`)
      : undefined;
  }
  const name = `Attempt ${receipt.number} by ${receipt.tool}`;
  if (receipt.status !== "ready")
    return fail("claimed", `${name} says ${receipt.status}: ${receipt.outcome}`, submit(id));
  const stale = facts.receiptStaleness(receipt);
  return stale
    ? fail("stale", `${name} is out of date: ${stale}.`, submit(id))
    : pass("claimed", `${name} says that this code is ready.`);
}

/** Another tool's objection to this very code, which the executor's own tool cannot set aside. */
function overruledReview(facts: Case, accepting: Receipt): Receipt | undefined {
  const isExecutorsTool = executorReceipts(facts).some(({ tool }) => tool === accepting.tool);
  if (!isExecutorsTool || facts.closedInVersion1 || validApproval(facts)) return undefined;
  const ofOthers = facts.task.receipts.findLast(({ role, tool, hash }) => {
    const isOfThisCode = facts.loggedReceipts.get(hash)?.diff === facts.binding.diff;
    return role === "qa" && tool !== accepting.tool && isOfThisCode;
  });
  return ofOthers?.status === "revise" ? ofOthers : undefined;
}

export function checkReview(facts: Case): Result | undefined {
  const { id } = facts.task;
  const receipt = facts.latest("qa");
  if (!receipt) {
    const missing = `There is no QA receipt that counts.${uncounted(facts, "qa")}`;
    const fix = facts.latest("executor") ? review(id) : `${submit(id)}, then from another session: ${review(id)}`;
    if (facts.needs("qa_receipt") || facts.needs("independent_review")) return fail("missing", missing, fix);
    // Where the very code was rejected, only an approval helps, and that check says so.
    const objected = facts.earlier.find(({ objection, rejectedAsIs }) => objection && !rejectedAsIs);
    if (!objected || validApproval(facts)) return undefined;
    const reason = `The last review of ${objected.task.id} says ${objected.objection}, and that stays with ${listSome(objected.paths, 3)}.`;
    return fail("missing", `${missing} ${reason}`, fix);
  }
  const name = `Round ${receipt.number} by ${receipt.tool}`;
  const stale = facts.receiptStaleness(receipt);
  if (receipt.status !== "accept")
    return fail(
      "claimed",
      `${name} says ${receipt.status}: ${receipt.outcome}`,
      stale ? review(id) : `Mend the findings and submit again, then: ${review(id)}`,
    );
  if (stale) return fail("stale", `${name} accepted, but ${stale}.`, review(id));
  const objection =
    failedGate(receipt) !== undefined
      ? `a failed gate (${failedGate(receipt)})`
      : receipt.findings.some(({ blocking, state }) => blocking && state === "open") && "an open blocking finding";
  if (objection) return fail("claimed", `${name} says accept, but holds ${objection}.`, review(id));
  if (receipt.sessionId && executorReceipts(facts).some(({ sessionId }) => sessionId === receipt.sessionId)) {
    return fail(
      "checked",
      `${name} comes from the executor's own session, which never counts as the reviewer.`,
      `From another session: ${review(id)}`,
    );
  }
  const overruled = overruledReview(facts, receipt);
  if (overruled) {
    const detail = `${name} accepts the code that ${overruled.tool} asked to have changed, and ${receipt.tool} did the work.`;
    return fail("checked", detail, `Mend the findings, or with another tool: ${review(id)}`);
  }
  return pass("claimed", `${name} accepts this code and contract.`);
}

/** A family is the policy's word for a tool, never the receipt's. */
function dependence(facts: Case, reviewer: string): string | undefined {
  const { families } = facts.branch.policy;
  const family = families.get(reviewer);
  const executors = unique(
    executorReceipts(facts).flatMap(({ tool, validity }) => (tool && validity !== "draft" ? tool : [])),
  );
  if (!family) return `The policy knows no model family for the reviewer's tool, "${reviewer}".`;
  if (executors.length === 0)
    return "No executor receipt says which tool did the work, so no family can be told apart from it.";
  const unknown = executors.filter((tool) => !families.has(tool));
  if (unknown.length > 0) return `The policy knows no model family for the executor's tool, "${listSome(unknown)}".`;
  const kin = executors.find((tool) => families.get(tool) === family);
  return kin && `The reviewer (${reviewer}) and the executor (${kin}) are of the same model family, ${family}.`;
}

export function checkIndependence(facts: Case): Result | undefined {
  const receipt = facts.latest("qa");
  if (!facts.needs("independent_review") || !receipt) return undefined;
  const reviewer = receipt.tool ?? "";
  const problem = dependence(facts, reviewer);
  if (!problem)
    return pass(
      "claimed",
      `The reviewer's family, ${facts.branch.policy.families.get(reviewer)}, is not that of any executor.`,
    );
  const approval = validApproval(facts);
  if (approval?.waivesIndependence) return pass("claimed", `${problem} ${approval.name} waived that.`);
  const { id } = facts.task;
  return fail(
    "claimed",
    problem,
    `With a tool of another family: ${review(id)}. Or a person may run: ai approve ${id} --waive-independence`,
  );
}

export function checkCloseout(facts: Case): Result | undefined {
  const { id, closeout, log } = facts.task;
  const receipt = facts.latest("qa");
  // A review that does not accept fails its own check, and cannot be closed out.
  if (receipt?.status !== "accept") return undefined;
  const fix = `ai closeout ${id}`;
  if (!closeout) return fail("missing", "The review's findings have not been closed out.", fix);
  const fault = firstFault(facts, "closeout-invalid");
  if (fault) return fail("stale", fault, fix);
  if (closeout.acceptedReceipt !== receipt.id) return fail("stale", "The closeout is about an earlier review.", fix);
  const logged = lastEvent(log, "closeout");
  if (logged && logged.sha256 !== closeout.hash && !isInherited(log, receipt.hash))
    return fail("stale", "The closeout has been edited since it was logged.", fix);
  return pass(
    "checked",
    closeout.dispositions.length > 0 ? "Every finding has a disposition." : "There are no findings.",
  );
}
