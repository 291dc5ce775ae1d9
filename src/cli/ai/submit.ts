import { openPlane } from "../../companion/open.js";
import { type ReceiptOptions, writeReceipt } from "../../companion/tasks/receipts.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<ReceiptOptions & { base?: string }>): Promise<Outcome> {
  const judged = await writeReceipt(
    openPlane(directory, options.base),
    task,
    "executor",
    options.blocked ? "blocked" : "ready",
    options,
  );
  const whenBlocked =
    options.blocked && `A person or the planner decides: ai task retry, amend or cancel ${judged.task.id}`;
  return changed(judged, `Wrote ${judged.result}.`, { receipt: judged.result }, whenBlocked);
}
