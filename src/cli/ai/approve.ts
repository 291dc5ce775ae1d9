import { openPlane } from "../../companion/open.js";
import { approveTask, hasOnlyContract } from "../../companion/tasks/approve.js";
import type { Invocation, Outcome } from "../command.js";
import { type ApprovalFlags, approvalOptions } from "./confirm.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<ApprovalFlags & { base?: string }>): Promise<Outcome> {
  const judged = await approveTask(openPlane(directory, options.base), task, approvalOptions(directory, options));
  const signed = judged.branch.signers !== undefined;
  if (hasOnlyContract(judged.task))
    return changed(
      judged,
      `Approved the contract of ${judged.task.id}, ${signed ? "signed" : "unsigned"}.`,
      { signed },
      "Commit it.",
    );
  return changed(judged, `Approved ${judged.task.id}, ${signed ? "signed" : "unsigned"}.`, { signed });
}
