import { openPlane } from "../../companion/open.js";
import { cancelTask } from "../../companion/tasks/finish.js";
import { lastEvent } from "../../model/log.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

const UNDO_ITS_CODE = "Undo any code that it changed: a cancelled task grants no scope.";
const MERGE_FIRST =
  "Commit. If the target has it queued, its terms bind this branch's work in its scope until this has merged.";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ reason?: string; base?: string }>): Promise<Outcome> {
  const judged = await cancelTask(openPlane(directory, options.base), task, options.reason ?? "");
  return changed(
    judged,
    `Cancelled ${judged.task.id}. Its records are in ${judged.task.path}.`,
    {},
    lastEvent(judged.task.log, "started") ? UNDO_ITS_CODE : MERGE_FIRST,
  );
}
