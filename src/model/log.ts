// A task's log as read, and what it says of the task.
import type { EventOf, LoggedWork, TaskEvent } from "./events.js";
import type { TaskState } from "./task-folder.js";

export interface Log {
  /** The events before the first fault. */
  readonly events: readonly TaskEvent[];
  readonly fault?: { readonly line: number; readonly message: string };
}

/** A cancelled task lies in the archive, but was never finished. */
export type Phase = TaskState | "cancelled";

/** The state machine: each event that moves a task, and where it may do so from. */
export const TRANSITIONS = {
  started: { from: ["queue", "done", "archive", "cancelled"], to: "active" },
  amended: { from: ["active"], to: "active" },
  retried: { from: ["active"], to: "active" },
  done: { from: ["active"], to: "done" },
  reopened: { from: ["done", "archive", "cancelled"], to: "active" },
  cancelled: { from: ["queue", "active"], to: "cancelled" },
  archived: { from: ["done"], to: "archive" },
} as const satisfies Partial<Record<TaskEvent["type"], { from: readonly Phase[]; to: Phase }>>;

type Transition = keyof typeof TRANSITIONS;

export const isTransition = (type: string): type is Transition => Object.hasOwn(TRANSITIONS, type);

export function loggedPhase({ events }: Log): Phase {
  const type = events.findLast((event) => isTransition(event.type))?.type;
  return type && isTransition(type) ? TRANSITIONS[type].to : "queue";
}

export function phaseOf(task: { readonly state: TaskState; readonly log: Log }): Phase {
  return task.state === "archive" && loggedPhase(task.log) === "cancelled" ? "cancelled" : task.state;
}

export function eventsOf<Type extends TaskEvent["type"]>({ events }: Log, type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export function lastEvent<Type extends TaskEvent["type"]>({ events }: Log, type: Type): EventOf<Type> | undefined {
  return events.findLast((event): event is EventOf<Type> => event.type === type);
}

/** The latest time of the event or of any before it. An event's own time is only its writer's word. */
export function latestTimeUpTo({ events }: Log, { sequence }: TaskEvent): number {
  return events.slice(0, sequence).reduce((latest, { at }) => Math.max(latest, Date.parse(at) || 0), 0);
}

/** The event that finished the task, unless it has been reopened since. */
export function closingOf(log: Log): EventOf<"done"> | undefined {
  const phase = loggedPhase(log);
  return phase === "done" || phase === "archive" ? lastEvent(log, "done") : undefined;
}

/** The event with which the present attempt began. */
export function attemptStartOf({ events }: Log): TaskEvent | undefined {
  return events.findLast(({ type }) => type === "started" || type === "retried");
}

/** Whether a receipt is older than the log. With no log, all are. */
export function isInherited({ events, fault }: Log, receiptHash: string): boolean {
  const [first] = events;
  if (!first) return !fault;
  return first.inherited?.includes(receiptHash) ?? false;
}

/** Every hash by which the log names a receipt, a closeout or a contract. */
export function hashesNamedBy({ events }: Log): Set<string> {
  const hashes = new Set(events[0]?.inherited);
  for (const event of events) {
    if ("sha256" in event) hashes.add(event.sha256);
    if ("contract" in event) hashes.add(event.contract);
    if ("origin" in event) hashes.add(event.origin);
  }
  return hashes;
}

/** How the work stood when the last of these events was logged. */
export const workAt = (events: readonly TaskEvent[]): LoggedWork | undefined =>
  events.findLast(({ work }) => work)?.work;

/** Whether the log has this very event, in the same place. */
export function hasEvent({ events }: Log, event: Pick<TaskEvent, "sequence" | "hash"> | undefined): boolean {
  return event !== undefined && events[event.sequence - 1]?.hash === event.hash;
}
