// Checks that the required commands passed on this very tree.
import { describeExit } from "../../model/event-wording.js";
import type { Run } from "../../model/events.js";
import { closingOf, eventsOf, lastEvent } from "../../model/log.js";
import { cannotFail, skipReason } from "../../model/skipped-commands.js";
import { count, listSome } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { type Certainty, fail, pass, type Result } from "../verdict.js";

const SOMETHING_MISSING = /No module named|Cannot find (?:module|package)/;

const inCode = (command: string): string => `\`${command}\``;

/** The run that stands for the task. Once finished, it may rest on a later task's run of the same commands. */
export function decidingRun(facts: Case): (Run & { readonly task?: string; readonly sequence?: number }) | undefined {
  const { task, liveRun, branch, commands, isThisTree } = facts;
  const own = liveRun ?? lastEvent(task.log, "run");
  if (facts.frozen) return eventsOf(task.log, "run").findLast(isThisTree) ?? own;
  if (!own || isThisTree(own) || task.state === "active" || closingOf(task.log)?.tree !== own.tree) return own;
  const covers = (run: Run): boolean =>
    commands.every((command) => run.commands.some((ran) => ran.command === command));
  const later = branch.tasks.flatMap(({ task: other }) => (other.log.fault ? [] : (lastEvent(other.log, "run") ?? [])));
  return later.find((run) => covers(run) && isThisTree(run)) ?? own;
}

export function staleRun({ edited }: Run, rerun: string): Result {
  if (edited.length === 0) return fail("stale", "The last run was of other code.", rerun);
  return fail("stale", `The run edited ${listSome(edited)}, so it is no pass for the edited code.`, rerun);
}

/** Holds a run of this very tree against the commands that must pass. `rerun` is the command that makes a new one. */
export function checkCommands(
  run: Run,
  required: readonly string[],
  label: Certainty,
  rerun: string,
  where = "",
): Result {
  const results = required.map((command) => ({ command, ran: run.commands.find((ran) => ran.command === command) }));
  const failed = results.flatMap(({ ran }) => (ran && !ran.skipped && (ran.exit !== 0 || ran.timedOut) ? ran : []));
  if (failed.length > 0) {
    const detail = listSome(failed.map((ran) => `${inCode(ran.command)} ${describeExit(ran)}`));
    const lacksSomething = failed.some(({ exit, tail }) => exit === 127 || SOMETHING_MISSING.test(tail));
    const fix = lacksSomething ? "Install what the command needs, or mend the code" : "Mend the code";
    return fail(label, `${detail}.`, `${fix}, then: ${rerun}`);
  }
  const left = results.filter(({ ran }) => !ran || ran.skipped).map(({ command }) => inCode(command));
  if (left.length > 0) return fail("stale", `The last run did not include ${listSome(left)}.`, rerun);
  const what = required.length === 1 ? inCode(required[0] ?? "") : count(required.length, "command");
  return pass(label, `${what} passed on this code${where}.`);
}

export function checkRun(facts: Case): Result | undefined {
  const { task, liveRun } = facts;
  const verify = `ai verify ${task.id} --run`;
  const required = facts.commands.filter((command) => !skipReason(command));
  const needsAnyCommand = facts.needs("tests") || facts.checks.commands.length > 0;
  if (required.length === 0) {
    const detail = `There is no command to run, and a task of ${facts.risk} risk needs one that passes.`;
    const fix = `ai task amend ${task.id} --command COMMAND --reason TEXT`;
    // The project's tests apply only once there is a change.
    const mayGainTests = task.state === "queue" && facts.branch.policy.projectTests;
    return needsAnyCommand && !mayGainTests ? fail("missing", detail, fix) : undefined;
  }
  const run = decidingRun(facts);
  if (!run && facts.closedInVersion1 && !needsAnyCommand) return undefined;
  if (!run) {
    const detail = `No run is recorded of ${listSome(required.map(inCode), 3)}. A receipt's word that tests passed does not count.`;
    return fail("missing", detail, verify);
  }
  if (!facts.isThisTree(run)) return staleRun(run, verify);
  const byOther = run.task !== undefined && run.task !== task.id;
  if (!byOther && (run.sequence ?? Number.POSITIVE_INFINITY) < facts.attemptStart)
    return fail("stale", "The last run belongs to an earlier attempt.", verify);
  // Version 1 took some redirections for placeholders, and the verdict of that day stands.
  const wasRun = (command: string): boolean => !run.commands.some((ran) => ran.command === command && ran.skipped);
  const held = facts.closedInVersion1 ? required.filter(wasRun) : required;
  const result = checkCommands(
    run,
    held,
    liveRun ? "checked" : "recorded",
    verify,
    byOther ? `, in the run of ${run.task}` : "",
  );
  const failedForOther = run.commands.find(({ command, exit }) => exit !== 0 && facts.borrowedCommands.has(command));
  if (result.passed || !failedForOther) return result;
  const owner = facts.borrowedCommands.get(failedForOther.command);
  const advice = `${inCode(failedForOther.command)} is a command of ${owner}; if it is out of date, reopen that task and amend it.`;
  return { ...result, fix: `${result.fix}. ${advice}` };
}

/** A skipped command fails no gate, so it is named. */
export function checkSkipped({ commands }: Pick<Case, "commands">): Result | undefined {
  const skipped = commands.flatMap((command) => {
    const reason = skipReason(command);
    return reason ? `${inCode(command)} (${reason})` : [];
  });
  return skipped.length > 0 ? pass("missing", `Not run: ${skipped.join(", ")}.`) : undefined;
}

/** Whether a command that could have failed passed on this code. It may have been run for an earlier task's sake. */
export function isTested(facts: Case, runCheck: Result | undefined): boolean {
  if (runCheck)
    return runCheck.passed && facts.commands.some((command) => !skipReason(command) && !cannotFail(command));
  const run = decidingRun(facts);
  const ran = run && facts.isThisTree(run) ? run.commands.filter(({ skipped }) => !skipped) : [];
  return ran.every(({ exit }) => exit === 0) && ran.some(({ command }) => !cannotFail(command));
}
