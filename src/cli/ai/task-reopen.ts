import { openPlane } from "../../companion/open.js";
import { reopenTask } from "../../companion/tasks/start.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ reason?: string; base?: string }>): Promise<Outcome> {
  const judged = await reopenTask(openPlane(directory, options.base), task, options.reason ?? "");
  return changed(judged, `Reopened ${judged.task.id}.`);
}
