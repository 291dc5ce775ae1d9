import { openPlane } from "../../companion/open.js";
import { type CloseoutOptions, closeTask } from "../../companion/tasks/closeout.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<CloseoutOptions & { base?: string }>): Promise<Outcome> {
  const judged = await closeTask(openPlane(directory, options.base), task, options);
  return changed(judged, `Closed out ${judged.task.id}.`);
}
