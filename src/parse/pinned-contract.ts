// Which events of a log pin a contract. The hook loads this file, so it must import no schema.
import type { EventOf, TaskEvent } from "../model/events.js";

const PINNING_TYPES = ["started", "amended"] as const;
const PINNING_LINE = new RegExp(`"type":"(?:${PINNING_TYPES.join("|")})"`);

type PinningEvent = EventOf<(typeof PINNING_TYPES)[number]>;

/** Such an event holds the whole contract as its `text`. */
export function pinsContract(event: TaskEvent): event is PinningEvent {
  return PINNING_TYPES.some((type) => type === event.type);
}

/**
 * The text of the contract that a log pinned last. Unlike `parseLog`, it parses only that line and checks no hash, so it
 * also answers for a log whose chain is broken. It throws if that line is not JSON.
 */
export function lastPinnedContract(logText: string): string | undefined {
  const line = logText.split("\n").findLast((candidate) => PINNING_LINE.test(candidate));
  if (line === undefined) return undefined;
  const event: PinningEvent = JSON.parse(line);
  return event.text;
}
