import { openPlane } from "../../companion/open.js";
import { retryTask } from "../../companion/tasks/finish.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ reason?: string; base?: string }>): Promise<Outcome> {
  const judged = await retryTask(openPlane(directory, options.base), task, options.reason ?? "");
  return changed(
    judged,
    `Began a new attempt at ${judged.task.id}. The earlier one stays as history, and the code is as it was.`,
  );
}
