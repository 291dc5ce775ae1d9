import { openPlane } from "../../companion/open.js";
import { amendTask } from "../../companion/tasks/amend.js";
import type { TermOptions } from "../../companion/tasks/create.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<TermOptions & { reason: string; base?: string }>): Promise<Outcome> {
  const judged = await amendTask(openPlane(directory, options.base), task, options.reason, options);
  const loosens = judged.verdict.amendments.at(-1)?.loosens ?? [];
  return changed(
    judged,
    `Amended ${judged.task.id}.${loosens.length > 0 ? ` It ${loosens.join(", ")}, so the task needs a person's approval.` : ""}`,
    { loosens },
  );
}
