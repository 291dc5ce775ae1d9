import { openPlane } from "../../companion/open.js";
import { startTask } from "../../companion/tasks/start.js";
import { startInWorktree } from "../../companion/tasks/worktree.js";
import type { Invocation, Outcome } from "../command.js";
import { shownPath } from "../terminal.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ worktree?: boolean; base?: string }>): Promise<Outcome> {
  const plane = openPlane(directory, options.base);
  const judged = options.worktree
    ? await startInWorktree(plane, task)
    : { ...(await startTask(plane, task)), worktree: undefined };
  const {
    worktree,
    verdict: { task: id, base, target, checks },
  } = judged;
  const contract = checks.find((check) => check.id === "contract" && !check.passed);
  const work = `${worktree ? `In ${shownPath(worktree)}, do` : "Do"} the work, then: ai verify ${id} --run`;
  // Committed here, the deletion would conflict with the move on the task's branch.
  const moved = worktree ? " Its folder has moved. If git shows it as deleted here, do not commit that." : "";
  return changed(
    judged,
    `Started ${id} from ${base.slice(0, 10)}, to merge into ${target}.${moved}`,
    { base, target, worktree },
    contract ? `${contract.detail} ${contract.fix}` : work,
  );
}
