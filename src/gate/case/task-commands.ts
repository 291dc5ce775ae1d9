// The commands that a task's run must pass: the project's, its contract's, and those of the tasks before it.

import { closingOf, eventsOf } from "../../model/log.js";
import { unique } from "../../model/plain-data.js";
import { skipReason } from "../../model/skipped-commands.js";
import type { Contract, Task } from "../../model/task.js";
import type { BranchFacts, TaskHistory } from "./facts.js";
import { needsVerdict } from "./ownership.js";
import { type ProjectChecks, projectChecks } from "./project-checks.js";
import type { TaskCode } from "./task-code.js";
import { termsOf } from "./terms.js";

export interface TaskCommands {
  readonly projectChecks: ProjectChecks;
  /** The commands that it runs for earlier tasks, each with its task. */
  readonly borrowedCommands: ReadonlyMap<string, string>;
  readonly commands: readonly string[];
}

/** A task's edits void the runs of the tasks that finished before it on the branch, so its own run must replace theirs. */
function finishedBefore(branch: BranchFacts, { state }: Task): TaskHistory[] {
  if (state !== "active") return [];
  return branch.tasks.filter((history) => closingOf(history.task.log) && needsVerdict(history, branch));
}

function borrowCommands(lenders: readonly TaskHistory[], own: Contract): Map<string, string> {
  const borrowed = new Map<string, string>();
  for (const lender of lenders) {
    const { commands } = termsOf(lender).contract;
    const needed = commands.filter((command) => !skipReason(command) && !own.commands.includes(command));
    for (const command of needed) borrowed.set(command, lender.task.id);
  }
  return borrowed;
}

/** Where the work tree is not read, the packages' commands are known from the run. */
function withRecordedPackages(checks: ProjectChecks, { log }: Task, code: TaskCode): ProjectChecks {
  const runs = eventsOf(log, "run");
  const run = runs.findLast(code.isThisTree) ?? runs.at(-1);
  if (!run) return checks;
  const packageCommands = run.checks ?? [];
  const commands = unique([...checks.commands, ...packageCommands]);
  return { sensors: checks.sensors, verification: run.verification, packageCommands, commands };
}

export function taskCommands(branch: BranchFacts, task: Task, contract: Contract, code: TaskCode): TaskCommands {
  const finished = finishedBefore(branch, task);
  const theirFiles = finished.flatMap((history) => closingOf(history.task.log)?.files ?? []);
  const paths = unique([...code.changes, ...code.exempt, ...theirFiles].map(({ path }) => path));
  const planned = projectChecks(branch, paths, contract);
  const checks = branch.compared ? planned : withRecordedPackages(planned, task, code);
  const borrowedCommands = borrowCommands(finished, contract);
  const commands = unique([...checks.commands, ...contract.commands, ...borrowedCommands.keys()]);
  return { projectChecks: checks, borrowedCommands, commands };
}
