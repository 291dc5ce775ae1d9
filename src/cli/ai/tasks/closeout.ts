// `ai closeout`.
import { openPlane } from "../../../companion/open.js";
import { type CloseoutOptions, closeTask } from "../../../companion/tasks/closeout.js";
import type { HasFlagsFor, Outcome } from "../../command.js";
import { taskOutcome } from "../next-step.js";
import type { Call } from "./commands.js";

export async function runCloseout({ directory, args: [task], options }: Call<"closeout">): Promise<Outcome> {
  const dispositions = options satisfies HasFlagsFor<CloseoutOptions>;
  const judged = await closeTask(openPlane(directory, options.base), task, dispositions);
  return taskOutcome(judged, { message: `Closed out ${judged.task.id}.` });
}
