// `ai task start` and `ai task reopen`, which make a task active.
import { openPlane } from "../../../companion/open.js";
import { reopenTask, startTask } from "../../../companion/tasks/start.js";
import { startInWorktree } from "../../../companion/tasks/worktree.js";
import type { Judged } from "../../../gate/ask.js";
import type { Outcome } from "../../command.js";
import { shownPath } from "../../terminal.js";
import { sentences, taskOutcome } from "../next-step.js";
import type { Call } from "./commands.js";
import { shortCommit } from "./print-verdict.js";

function firstStep({ verdict }: Judged, worktree: string | undefined): string {
  const badContract = verdict.checks.find(({ id, passed }) => id === "contract" && !passed);
  if (badContract) return `${badContract.detail} ${badContract.fix}`;
  const verify = `ai verify ${verdict.task} --run`;
  return worktree ? `In ${shownPath(worktree)}, do the work, then: ${verify}` : `Do the work, then: ${verify}`;
}

function startedOutcome(judged: Judged, worktree?: string): Outcome {
  const { task, base, target } = judged.verdict;
  const message = sentences(
    `Started ${task} from ${shortCommit(base)}, to merge into ${target}.`,
    // Committed here, the deletion would conflict with the move on the task's branch.
    worktree && "Its folder has moved. If git shows it as deleted here, do not commit that.",
  );
  return taskOutcome(judged, { message, data: { base, target, worktree }, next: firstStep(judged, worktree) });
}

export async function runTaskStart({ directory, args: [task], options }: Call<"task start">): Promise<Outcome> {
  const plane = openPlane(directory, options.base);
  if (!options.worktree) return startedOutcome(await startTask(plane, task));
  const judged = await startInWorktree(plane, task);
  return startedOutcome(judged, judged.worktree);
}

export async function runTaskReopen({ directory, args: [task], options }: Call<"task reopen">): Promise<Outcome> {
  const judged = await reopenTask(openPlane(directory, options.base), task, options.reason ?? "");
  return taskOutcome(judged, { message: `Reopened ${judged.task.id}.` });
}
