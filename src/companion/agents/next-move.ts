// What `ai run` does next with a task. It follows from the log and the verdict alone, so a run resumes anywhere.

import { CHECK_KINDS, type CheckId } from "../../gate/checks/table.js";
import type { Check, Verdict } from "../../gate/verdict.js";
import { describeExit } from "../../model/event-wording.js";
import type { AgentRole, EventOf, StopReason, TaskEvent } from "../../model/events.js";
import { FAILURE_CLASSES, type FailureClass } from "../../model/schemas/routing.js";
import type { Stage } from "../../model/stage.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { count } from "../../model/wording.js";

export interface RunLimits {
  readonly review_rounds: number;
  readonly retries: Readonly<Record<FailureClass, number>>;
}

export interface Stop {
  readonly step: "stop";
  readonly reason: StopReason;
  readonly detail: string;
  readonly next?: string;
}

export type Move =
  | { readonly step: "start" | "verify" | "closeout" | "finish" }
  | { readonly step: "dispatch"; readonly role: AgentRole; readonly retry?: FailureClass; readonly reason?: string }
  | Stop;

export const stop = (reason: StopReason, detail: string, next?: string): Stop => ({
  step: "stop",
  reason,
  detail,
  next,
});

/** The log since a person last began an attempt: `ai task retry` gives every limit anew. */
function attemptOf({ id, log }: Task, limits: RunLimits) {
  const start = log.events.findLastIndex(({ type }) => type === "started" || type === "retried" || type === "reopened");
  const events = log.events.slice(start + 1);
  const all = <Type extends TaskEvent["type"]>(type: Type): EventOf<Type>[] =>
    events.filter((event): event is EventOf<Type> => event.type === type);
  const turns = all("dispatched").filter(({ lane }) => lane === "exec");
  const turn = turns.at(-1);
  const since = <Type extends TaskEvent["type"]>(type: Type, event: TaskEvent | undefined): EventOf<Type>[] =>
    all(type).filter(({ sequence }) => sequence > (event?.sequence ?? 0));
  const [end] = since("returned", turn);
  // A turn that was killed, or cut off by the budget, is taken again and costs no retry.
  const cutShort = turn !== undefined && (!end || end.timedOut);
  const answers = {
    executor: since("receipt", turn).some(({ role }) => role === "executor"),
    reviewer: since("receipt", turn).some(({ role }) => role === "qa"),
    auditor: since("audited", turn).length > 0,
    planner: since("amended", turn).length > 0,
  };
  const unanswered = turn && !answers[turn.role] ? turn : undefined;

  function again(retry: FailureClass, role: AgentRole, reason: string): Move {
    if (cutShort && unanswered?.role === role) return { step: "dispatch", role, reason };
    const used = turns.filter((one) => one.retry === retry).length;
    if (used < limits.retries[retry]) return { step: "dispatch", role, retry, reason };
    const how = start < 0 ? `ai review ${id} --plan` : `ai task retry ${id} --reason TEXT`;
    return stop(
      "retries",
      `${reason} That is ${retry}, which allows ${count(used, "retry", "retries")}.`,
      `Mend the cause, then: ${how}`,
    );
  }

  /** The role's turn, which is a retry if its last one ended with nothing. */
  const ask = (role: AgentRole, reason?: string): Move =>
    unanswered?.role === role && end && !cutShort
      ? again("transient", role, `The ${role} ${describeExit(end)} and left no record.`)
      : { step: "dispatch", role, reason };

  /** A receipt that is logged while another role has the turn is that agent's word on its own work. */
  function isOutOfTurn(receipt: EventOf<"receipt">): boolean {
    const during = turns.findLast(({ sequence }) => sequence < receipt.sequence);
    const over = events.some(
      ({ type, sequence }) =>
        (type === "returned" || type === "dispatched") &&
        sequence > (during?.sequence ?? 0) &&
        sequence < receipt.sequence,
    );
    return receipt.role === "qa" && during !== undefined && during.role !== "reviewer" && !over;
  }
  return { all, since, turn, unanswered, again, ask, isOutOfTurn };
}

type Attempt = ReturnType<typeof attemptOf>;

function beforeStart(task: Task, verdict: Verdict, attempt: Attempt): Move {
  const audit = attempt.all("audited").findLast(({ contract }) => contract === task.contract.hash);
  if (!audit) return verdict.risk === "high" ? attempt.ask("auditor") : { step: "start" };
  return audit.status === "accept"
    ? { step: "start" }
    : stop(
        "plan",
        `The audit by ${audit.tool} says ${audit.status}: ${audit.summary}`,
        `Mend ${task.path}/${CONTRACT_FILE}.`,
      );
}

function afterBlock(attempt: Attempt, receipt: EventOf<"receipt">, outcome: string): Move {
  const kind = FAILURE_CLASSES.find((known) => known === receipt.blocked) ?? "escalate";
  const reason = `The executor was blocked: ${outcome}`;
  if (kind === "needs_replan")
    return attempt.since("amended", receipt).length > 0
      ? attempt.ask("executor", "The contract has been amended.")
      : attempt.again(kind, "planner", reason);
  return attempt.unanswered?.role === "executor"
    ? attempt.ask("executor", reason)
    : attempt.again(kind, "executor", reason);
}

/** `justVerified` keeps a run that never settles from being made for ever. */
export function nextMove(task: Task, verdict: Verdict, limits: RunLimits, justVerified: boolean): Move {
  const failing = (...ids: CheckId[]): Check | undefined =>
    verdict.checks.find(({ id, passed }) => !passed && ids.includes(id));
  const broken = failing("log", "receipts");
  if (broken) return stop("gate", broken.detail, broken.fix);
  const attempt = attemptOf(task, limits);
  if (task.state === "queue") return beforeStart(task, verdict, attempt);
  const failingAt = (...stages: Stage[]): Check[] =>
    verdict.checks.filter(({ id, passed }) => !passed && stages.includes(CHECK_KINDS[id].stage));
  const unfit = failing("state") ?? failingAt("blocked", "waiting")[0];
  if (unfit) return stop("gate", unfit.detail, unfit.fix);

  const logged = attempt.all("receipt");
  const receipts = logged.filter((one) => !attempt.isOutOfTurn(one));
  const [latest, submitted] = [receipts.at(-1), receipts.findLast(({ role }) => role === "executor")];
  if (!latest || !submitted) return attempt.ask("executor");
  const outcome = task.receipts.find(({ hash }) => hash === latest.sha256)?.outcome ?? "";
  const rounds = receipts.filter(({ role }) => role === "qa").length;
  const noMoreRounds = (why: string): Stop | undefined =>
    rounds < limits.review_rounds
      ? undefined
      : stop(
          "rounds",
          `${why} The limit is ${count(limits.review_rounds, "review round")}.`,
          `Decide, then: ai task retry ${task.id} --reason TEXT`,
        );
  if (latest.status === "reject")
    return stop("rejected", `The review rejects it: ${outcome}`, `ai task retry, amend or cancel ${task.id}`);
  if (latest.role === "qa" && latest.status !== "accept")
    return (
      noMoreRounds("The review still asks for changes.") ??
      attempt.ask("executor", `The review asks for changes: ${outcome}`)
    );
  if (latest.role === "executor" && latest.status !== "ready") return afterBlock(attempt, latest, outcome);

  const sendBack = ({ detail }: Check): Move =>
    attempt.unanswered?.role === "executor"
      ? attempt.ask("executor", detail)
      : attempt.again("fixable", "executor", detail);
  const fault = failingAt("working").find(({ id }) => id !== "run");
  if (fault) return sendBack(fault);
  // The agent's own run is not taken on trust: one is made after it has left.
  const left = attempt.since("returned", submitted).find(({ role }) => role === "executor") ?? submitted;
  const run = failing("run");
  const unproven = attempt.since("run", left).length === 0 || (run && run.label !== "recorded");
  if (verdict.commands.length > 0 && unproven && !justVerified) return { step: "verify" };
  if (run) return verdict.commands.length > 0 ? sendBack(run) : stop("gate", run.detail, run.fix);

  const review = failing("review");
  const reviewed = latest.role === "qa" && logged.at(-1) === latest && review?.label !== "stale";
  if (verdict.checks.some(({ id }) => id === "review") && !reviewed)
    return noMoreRounds("It needs another review.") ?? attempt.ask("reviewer");
  const [first] = verdict.checks.filter(({ passed }) => !passed);
  if (!first) return { step: "finish" };
  if (first.id === "closeout") return { step: "closeout" };
  const needsPerson = CHECK_KINDS[first.id].stage === "approval" || first.id === "independence";
  return stop(needsPerson ? "approval" : "gate", first.detail, first.fix);
}
