// `ai run`: takes tasks through dispatch, verification and review, until each is done or needs a person.

import { setTimeout as sleep } from "node:timers/promises";
import type { Judged } from "../../gate/ask.js";
import { DEFAULT_SETTINGS } from "../../model/default-settings.js";
import type { AgentRole } from "../../model/events.js";
import { Failure } from "../../model/failure.js";
import { redact } from "../../model/redact.js";
import type { Contract } from "../../model/task.js";
import { isFinished } from "../../model/task-folder.js";
import { mergeValues } from "../../parse/config-layers.js";
import { machineSecrets } from "../../project/machine.js";
import { changeTask, judgeNamed } from "../access.js";
import { withLock } from "../disk/lock.js";
import type { Plane } from "../open.js";
import type { RunObserver } from "../run/run.js";
import { verifyTask } from "../run/verify.js";
import { closeTask } from "../tasks/closeout.js";
import { finishTask } from "../tasks/finish.js";
import { record, unloggedReceipts } from "../tasks/record.js";
import { requireStartable, startTask } from "../tasks/start.js";
import { readBoard } from "./board.js";
import { automaticLane, handOver, runAgent, type Turn } from "./dispatch.js";
import { type Move, nextMove, type Stop, stop } from "./next-move.js";
import { toolFor } from "./tools.js";

export const AGENTS_LOCK = "agents";

/** One agent at a time in a checkout. It waits just long enough for the lock of a killed run to lapse. */
export const withAgentsLock = <Value>(plane: Plane, work: () => Promise<Value>): Promise<Value> =>
  withLock(plane.folder, AGENTS_LOCK, { patienceSeconds: 8 }, work);

export interface RunReport {
  readonly task: string;
  /** Absent if the task is done. */
  readonly stopped?: Omit<Stop, "step">;
}

interface Session {
  readonly plane: Plane;
  readonly limits: ReturnType<typeof limitsOf>;
  readonly secondsLeft: () => number;
  readonly observer: RunObserver & { readonly onStep: (task: string, words: string) => void };
}

export const limitsOf = ({ config }: Plane) =>
  mergeValues(DEFAULT_SETTINGS.run, config.settings.run) as typeof DEFAULT_SETTINGS.run;

export const WORK_OF = { executor: "own", reviewer: "review", auditor: "review", planner: "planning" } as const;

function turnFor(plane: Plane, contract: Contract, role: AgentRole): Turn {
  const tool = toolFor(plane, contract, WORK_OF[role]);
  const lane = automaticLane(plane, tool);
  if (lane.kind !== "exec")
    throw new Failure(
      "refused",
      `${tool} can only be opened by a link, and a run must wait for it.`,
      `Set tools.${tool}.dispatch.exec.argv.`,
    );
  return { role, tool, lane };
}

async function make(
  { plane, limits, secondsLeft, observer }: Session,
  judged: Judged,
  move: Exclude<Move, Stop>,
): Promise<Judged> {
  const { id, contract, state } = judged.task;
  if (move.step !== "dispatch") {
    observer.onStep(id, move.step);
    const steps = {
      start: () => startTask(plane, id),
      verify: () => verifyTask(plane, id, observer),
      closeout: () => closeTask(plane, id, {}),
      finish: () => finishTask(plane, id),
    };
    return steps[move.step]();
  }
  // No audit is paid for where the task could not start.
  if (state === "queue") await requireStartable(plane, judged);
  const turn = { ...turnFor(plane, contract, move.role), retry: move.retry, reason: move.reason };
  observer.onStep(
    id,
    `${turn.role} (${turn.tool})${move.retry ? `, retry for ${move.retry}` : ""}${move.reason ? `. ${move.reason}` : ""}`,
  );
  if (move.retry === "transient" || move.retry === "model_unavailable")
    await sleep(1000 * Math.min(limits.pause_seconds, secondsLeft()));
  return secondsLeft() > 0 ? runAgent(plane, await handOver(plane, id, turn), turn, secondsLeft(), observer) : judged;
}

async function runTask(session: Session, id: string): Promise<RunReport> {
  const { plane, limits, secondsLeft } = session;
  let judged = await judgeNamed(plane, id);
  if (isFinished(judged.task.state)) return { task: judged.task.id };
  // A tool that is missing is found before any work is paid for.
  turnFor(plane, judged.task.contract, "executor");
  if (judged.verdict.checks.some((check) => check.id === "review")) turnFor(plane, judged.task.contract, "reviewer");
  if (unloggedReceipts(judged).length > 0) judged = await changeTask(plane, id, (fresh) => record(plane.folder, fresh));

  let move: Move | undefined;
  while (move?.step !== "stop") {
    if (isFinished(judged.task.state)) return { task: judged.task.id };
    move = nextMove(judged.task, judged.verdict, limits, move?.step === "verify");
    if (move.step === "stop") break;
    if (secondsLeft() <= 0) move = stop("budget", "The time budget is used up.", "Run the same command to go on.");
    else
      try {
        judged = await make(session, judged, move);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        move = stop("gate", error.message, error.fix);
      }
  }
  const { step: _, ...stopped } = move;
  const detail = redact(stopped.detail, machineSecrets(plane.folder));
  await changeTask(plane, id, (fresh) => {
    const last = fresh.task.log.events.at(-1);
    const known = last?.type === "paused" && last.detail === detail;
    const sound = fresh.verdict.checks.every((check) => check.passed || check.id !== "log");
    if (sound && !known) record(plane.folder, fresh, { type: "paused", cause: stopped.reason, detail });
  });
  return { task: judged.task.id, stopped };
}

/** One task at a time, since they share a work tree. Only a wait for approval lets the others go on. */
export function runTasks(
  plane: Plane,
  ids: readonly string[],
  budgetMinutes: number | undefined,
  observer: Session["observer"],
): Promise<RunReport[]> {
  return withAgentsLock(plane, async () => {
    const limits = limitsOf(plane);
    const deadline = performance.now() + (budgetMinutes ?? limits.budget_minutes) * 60_000;
    const session = { plane, limits, observer, secondsLeft: () => (deadline - performance.now()) / 1000 };
    const reports = new Map<string, RunReport>();
    for (;;) {
      const { active, waves, held } = readBoard(plane, (task) => ids.includes(task.id));
      const halted = [...reports.values()].some(({ stopped }) => stopped && stopped.reason !== "approval");
      const next = halted ? undefined : [...active, ...(waves[0] ?? [])].find(({ id }) => !reports.has(id));
      if (next) reports.set(next.id, await runTask(session, next.id));
      else {
        const why = new Map(
          [...waves.flat(), ...held, ...active].map(({ id, why }) => [id, why ?? "Another task stopped the run."]),
        );
        const rest = ids
          .filter((id) => !reports.has(id))
          .map((task) => {
            const detail = why.get(task);
            return { task, stopped: detail === undefined ? undefined : { reason: "waiting" as const, detail } };
          });
        return [...reports.values(), ...rest];
      }
    }
  });
}
