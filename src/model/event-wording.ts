// An event in a few words.
import type { TaskEvent } from "./events.js";
import { count } from "./wording.js";

/** How a command or an agent ended, as the rest of a sentence about it: "exited 1". */
export function describeExit({ exit, timedOut }: { exit: number | null; timedOut?: boolean }): string {
  if (timedOut) return "ran out of time";
  return exit === null ? "was killed" : `exited ${exit}`;
}

export function describeEvent(event: TaskEvent): string {
  switch (event.type) {
    case "started":
      return [`from ${event.pins[""]?.slice(0, 10)}, for ${event.target}`, event.reason].filter(Boolean).join(": ");
    case "run":
    case "exec":
      return event.commands
        .map(({ command, exit, skipped }) => `${command} (${skipped ? "skipped" : exit === 0 ? "passed" : "failed"})`)
        .join(", ");
    case "evidence":
      return event.id;
    case "evidence-removed":
      return `${event.id}: ${event.reason}`;
    case "receipt":
      return `${event.id} says ${event.status}${event.byHand ? " (written by hand)" : ""}`;
    case "approved":
      return `by ${event.by}, ${event.signature ? "with a signature" : "unsigned"}${event.waivesIndependence ? ", waiving independence" : ""}`;
    case "contract-approved":
      return `by ${event.by}, ${event.signature ? "with a signature" : "unsigned"}`;
    case "dispatched":
      return `to ${event.tool} as ${event.role}${event.lane === "manual" ? ", by hand" : ""}${event.retry ? `, again after a failure (${event.retry})` : ""}`;
    case "returned":
      return `the ${event.role} ${describeExit(event)}`;
    case "audited":
      return `${event.tool} says ${event.status} of the contract: ${event.summary}`;
    case "paused":
      return event.detail;
    case "done":
      return count(event.files.length, "changed file");
    default:
      return "reason" in event ? event.reason : "";
  }
}
