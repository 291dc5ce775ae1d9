// Checks that the reviewer's model is of another family than every executor's, where the risk calls for that.
import { unique } from "../../model/plain-data.js";
import { listSome } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { fail, pass, type Result } from "../verdict.js";
import { validApproval } from "./approval.js";
import { executorReceipts } from "./executor.js";
import { reviewCommand } from "./wording.js";

/** The policy says which family a tool is of. What a receipt says of its own model does not count. */
function whyNotIndependent(facts: Case, reviewer: string): string | undefined {
  const { families } = facts.branch.policy;
  const family = families.get(reviewer);
  if (!family) return `The policy knows no model family for the reviewer's tool, "${reviewer}".`;
  const written = executorReceipts(facts).filter(({ validity }) => validity !== "draft");
  const executors = unique(written.flatMap(({ tool }) => tool || []));
  if (executors.length === 0)
    return "No executor receipt says which tool did the work, so no family can be told apart from it.";
  const unknown = executors.filter((tool) => !families.has(tool));
  if (unknown.length > 0) return `The policy knows no model family for the executor's tool, "${listSome(unknown)}".`;
  const related = executors.find((tool) => families.get(tool) === family);
  return related && `The reviewer (${reviewer}) and the executor (${related}) are of the same model family, ${family}.`;
}

export function checkIndependence(facts: Case): Result | undefined {
  const receipt = facts.latest("qa");
  if (!facts.needs("independent_review") || !receipt) return undefined;
  const reviewer = receipt.tool ?? "";
  const problem = whyNotIndependent(facts, reviewer);
  if (!problem) {
    const family = facts.branch.policy.families.get(reviewer);
    return pass("claimed", `The reviewer's family, ${family}, is not that of any executor.`);
  }
  const approval = validApproval(facts);
  if (approval?.waivesIndependence) return pass("claimed", `${problem} ${approval.name} waived that.`);
  const { id } = facts.task;
  const fix = `With a tool of another family: ${reviewCommand(id)}. Or a person may run: ai approve ${id} --waive-independence`;
  return fail("claimed", problem, fix);
}
