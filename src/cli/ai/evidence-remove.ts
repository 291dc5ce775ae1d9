import { openPlane } from "../../companion/open.js";
import { removeEvidence } from "../../companion/tasks/evidence.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = "", id = ""],
  options,
}: Invocation<{ reason: string; base?: string }>): Promise<Outcome> {
  const judged = await removeEvidence(openPlane(directory, options.base), task, id, options.reason);
  return changed(judged, `Removed the evidence "${id}" from ${judged.task.id}.`, { evidence: id });
}
