import { openPlane } from "../../companion/open.js";
import { type ReceiptOptions, writeAudit, writeReceipt } from "../../companion/tasks/receipts.js";
import { Failure } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<ReceiptOptions & { decision?: string; plan?: boolean; base?: string }>): Promise<Outcome> {
  const { decision, blocking } = options;
  if (decision === "accept" && blocking)
    throw new Failure(
      "usage",
      "A review cannot accept and hold a blocking finding.",
      "Use --decision revise, or --finding.",
    );
  if (options.plan) {
    const audited = await writeAudit(openPlane(directory, options.base), task, decision, options);
    const { id, path } = audited.task;
    const after = decision === "accept" ? `ai dispatch ${id}` : `The planner mends ${path}/task.yaml.`;
    return changed(audited, `Logged the audit of ${id}.`, {}, after);
  }
  const judged = await writeReceipt(openPlane(directory, options.base), task, "qa", decision, options);
  const { id, receipts } = judged.task;
  const findings =
    receipts.find(({ file }) => judged.result.endsWith(`/${file}`))?.findings.map((finding) => finding.id) ?? [];
  const next = !decision
    ? `Replace every fill-me in it, then: ai closeout ${id}`
    : decision === "accept"
      ? undefined
      : `The executor mends the findings, then: ai verify ${id} --run`;
  return changed(
    judged,
    `Wrote ${judged.result}${findings.length > 0 ? `, with ${findings.join(", ")}` : ""}.`,
    { receipt: judged.result, findings },
    next,
  );
}
