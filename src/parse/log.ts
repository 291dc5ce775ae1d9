// `events.jsonl` to a log, as far as its chain holds.
import * as z from "zod/mini";
import { EVENT_VERSION, eventSchema, type NewEvent, type TaskEvent } from "../model/events.js";
import { isTransition, type Log, type Phase, TRANSITIONS } from "../model/log.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";
import { sha256 } from "./source.js";

/** The hash of the line as written, less its own hash. */
function hashOf({ hash: _hash, ...rest }: Mapping): string {
  return sha256(JSON.stringify(rest));
}

/** The next event of a log. */
export function chainEvent(
  task: string,
  last: TaskEvent | undefined,
  at: string,
  event: NewEvent & { inherited?: string[] },
): TaskEvent {
  const body = {
    version: EVENT_VERSION,
    task,
    sequence: (last?.sequence ?? 0) + 1,
    at,
    ...event,
    previous: last?.hash ?? "",
  };
  return { ...body, hash: hashOf(body) } as TaskEvent;
}

/** The event on a line, or what is wrong with it. */
function readEvent(line: string, task: string, last: TaskEvent | undefined): TaskEvent | string {
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch {
    return /^[<=>]{7}/.test(line) ? "is a merge-conflict marker" : "is not JSON";
  }
  if (!isMapping(value)) return "is not an event";
  if (typeof value.version === "number" && value.version > EVENT_VERSION)
    return `has version ${value.version}, and this release reads version ${EVENT_VERSION}`;
  if (value.hash !== hashOf(value)) return "does not match its hash";
  if (value.task !== task) return `belongs to the task "${value.task}"`;
  const follows = value.previous === (last?.hash ?? "") && value.sequence === (last?.sequence ?? 0) + 1;
  if (!follows) return "does not follow from the event before it";
  return z.safeParse(eventSchema, value).data ?? "is not a valid event";
}

export function parseLog(text: string, task: string): Log {
  const events: TaskEvent[] = [];
  let phase: Phase = "queue";
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const event = readEvent(line, task, events.at(-1));
    const faulty = (fault: string): Log => ({
      events,
      fault: { line: index + 1, message: `Event ${events.length + 1} ${fault}.` },
    });
    if (typeof event === "string") return faulty(event);
    if (isTransition(event.type)) {
      const { from, to } = TRANSITIONS[event.type];
      if (!(from as readonly Phase[]).includes(phase))
        return faulty(`is "${event.type}", which cannot happen to a task in ${phase}`);
      phase = to;
    }
    events.push(event);
  }
  return { events };
}
