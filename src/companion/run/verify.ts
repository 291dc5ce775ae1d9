// `ai verify`, `ai exec`, and the runs of `ai merge --run`.

import type { Judged } from "../../gate/ask.js";
import { untaskedChecks } from "../../gate/case/branch-case.js";
import type { BranchFacts } from "../../gate/case/facts.js";
import { DAMAGE_CHECKS } from "../../gate/checks/table.js";
import { reopenCommand } from "../../gate/checks/wording.js";
import { readCode } from "../../gate/facts/code.js";
import { UNTASKED_RUN_FILE, UNTASKED_RUN_VERSION } from "../../gate/facts/untasked-run.js";
import { withWorkspace } from "../../gate/facts/workspace.js";
import { judge } from "../../gate/judge.js";
import type { NewEvent, Run } from "../../model/events.js";
import { Failure } from "../../model/failure.js";
import { unique } from "../../model/plain-data.js";
import { changeTask, judgeNamed } from "../access.js";
import { writeFile } from "../disk/write.js";
import { asJson } from "../environment.js";
import type { Plane } from "../open.js";
import { runAndProve, withAdvisory } from "../proof/prove.js";
import { record, requireChecks, requirePhase } from "../tasks/record.js";
import { type RunObserver, runCommands, withRunLock } from "./run-commands.js";

/** The untracked files that the task's earlier runs made. */
const madeBy = ({ task }: Judged): Run["created"] =>
  task.log.events.flatMap((event) => (event.type === "run" || event.type === "exec" ? event.created : []));

const namedBy = ({ verdict }: Judged): string[] => verdict.namedTests.map(({ name }) => name);

export const commandsOf = ({ verdict }: Judged): string[] => withAdvisory(verdict);

function requireRunnable(judged: Judged): void {
  requireChecks(judged, "log", "state");
  if (judged.verdict.kind === "frozen")
    throw new Failure(
      "refused",
      `${judged.task.id} has reached ${judged.branch.target}, and its verdict is frozen.`,
      `Run: ${reopenCommand(judged.task.id)}`,
    );
  requirePhase(judged.task, ["active", "done", "archive"]);
}

/** Judges the task, and throws unless its commands may run. It runs none of them. */
export async function judgeForVerification(plane: Plane, typed: string): Promise<Judged> {
  const judged = await judgeNamed(plane, typed);
  requireRunnable(judged);
  requireChecks(judged, ...DAMAGE_CHECKS, "contract", "scope", "sensors");
  return judged;
}

/** The task is judged again first, since its log may have grown while the commands ran. */
const logRun = (plane: Plane, { task }: Judged, event: NewEvent): Promise<Judged> =>
  changeTask(plane, task.id, (fresh) => record(plane.folder, fresh, event));

export function verifyTask(plane: Plane, typed: string, observer: RunObserver): Promise<Judged & { run: Run }> {
  return withRunLock(plane, observer, async () => {
    const judged = await judgeForVerification(plane, typed);
    const { commands, sensors, verification, packageCommands } = judged.verdict;
    const order = { branch: judged.branch, commands, sensors, named: namedBy(judged), madeEarlier: madeBy(judged) };
    const run = await runAndProve(plane, order, observer);
    const checks = verification ? [...packageCommands] : undefined;
    const after = await logRun(plane, judged, { type: "run", ...run, verification, checks });
    return { ...after, run };
  });
}

/** An extra run. It is shown, and never stands in for a required one. */
export function execInTask(
  plane: Plane,
  typed: string,
  argv: readonly string[],
  observer: RunObserver,
  label?: string,
): Promise<Judged & { run: Run }> {
  return withRunLock(plane, observer, async () => {
    const judged = await judgeNamed(plane, typed);
    requireRunnable(judged);
    const run = await runCommands(plane, judged.branch, [argv], madeBy(judged), observer);
    const after = await logRun(plane, judged, { type: "exec", ...run, label });
    return { ...after, run };
  });
}

/** Runs the tasks' commands, each once, and judges them on that in place of their records. Nothing is written. */
export async function judgeOnLiveRun(plane: Plane, tasks: readonly Judged[], observer: RunObserver): Promise<Judged[]> {
  const live = tasks.filter(({ verdict }) => verdict.kind === "live");
  const [first] = live;
  if (!first) return [...tasks];
  const order = {
    branch: first.branch,
    commands: unique(live.flatMap(({ verdict }) => verdict.commands)),
    sensors: live.flatMap(({ verdict }) => verdict.sensors),
    named: unique(live.flatMap(namedBy)),
    madeEarlier: live.flatMap(madeBy),
  };
  const run = await withRunLock(plane, observer, () => runAndProve(plane, order, observer));
  const { tree } = await withWorkspace(plane, plane.base, readCode);
  return tasks.map((judged) =>
    live.includes(judged) ? { ...judged, verdict: judge({ ...judged.branch, tree }, judged.facts, run) } : judged,
  );
}

/** Runs the project's checks for a branch that changes code with no task. A plane keeps the run, for the report. */
export async function runUntasked(
  plane: Plane,
  branch: BranchFacts,
  observer: RunObserver,
  inCopy: boolean,
): Promise<{ branch: BranchFacts; run?: Run }> {
  const checks = untaskedChecks(branch);
  if (!checks || withAdvisory(checks).length === 0) return { branch };
  const order = { ...checks, branch, inCopy, named: [], madeEarlier: branch.untaskedRun?.created ?? [] };
  const run = await withRunLock(plane, observer, () => runAndProve(plane, order, observer));
  if (plane.hasPlane)
    writeFile(plane.folder, UNTASKED_RUN_FILE, asJson({ schema_version: UNTASKED_RUN_VERSION, ...run }));
  const { tree } = await withWorkspace(plane, plane.base, readCode);
  return { branch: { ...branch, tree }, run };
}
