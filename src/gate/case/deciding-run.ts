// Chooses the run that a task is judged on.
import type { Run } from "../../model/events.js";
import { closingOf, eventsOf, lastEvent } from "../../model/log.js";
import { rememberFor } from "../../model/plain-data.js";
import type { Case } from "./case.js";
import type { BranchFacts } from "./facts.js";

/** A run that was logged has its task, its place in that log and its hash. One that was made just now has none. */
export type DecidingRun = Run & { readonly task?: string; readonly sequence?: number; readonly hash?: string };

/** The last run of each task on the branch whose log is whole. */
const lastRunsOn = rememberFor(({ tasks }: BranchFacts): DecidingRun[] => {
  const logs = tasks.map(({ task }) => task.log).filter(({ fault }) => !fault);
  return logs.flatMap((log) => lastEvent(log, "run") ?? []);
});

/** The task's last run. Once the task is finished, a later task's run of the same commands may take its place. */
export function decidingRun(facts: Case): DecidingRun | undefined {
  const { task, liveRun, commands, isThisTree } = facts;
  const own = liveRun ?? lastEvent(task.log, "run");
  if (facts.frozen) return eventsOf(task.log, "run").findLast(isThisTree) ?? own;
  if (!own || liveRun || isThisTree(own)) return own;
  const finishedOnIt = task.state !== "active" && closingOf(task.log)?.tree === own.tree;
  if (!finishedOnIt) return own;
  const hasEveryCommand = (run: Run): boolean =>
    commands.every((command) => run.commands.some((ran) => ran.command === command));
  return lastRunsOn(facts.branch).find((run) => isThisTree(run) && hasEveryCommand(run)) ?? own;
}

/** The deciding run, if it is of this very code. */
export function currentRun(facts: Case): DecidingRun | undefined {
  const run = decidingRun(facts);
  return run && facts.isThisTree(run) ? run : undefined;
}
