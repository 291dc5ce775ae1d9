// What a log records, in a few words.
import type { CommandRun, EventOf, TaskEvent, Verification } from "./events.js";
import { count, listSome } from "./wording.js";

/** How a command or an agent ended, as the rest of a sentence about it: "exited 1". */
export function describeExit({ exit, timedOut }: { exit: number | null; timedOut?: boolean }): string {
  if (timedOut) return "ran out of time";
  return exit === null ? "was killed" : `exited ${exit}`;
}

const SHORT_COMMIT = 10;

function describeCommand({ command, exit, skipped }: CommandRun): string {
  if (skipped) return `${command} (skipped)`;
  return exit === 0 ? `${command} (passed)` : `${command} (failed)`;
}

function describeApproval({ by, signature }: EventOf<"approved" | "contract-approved">): string {
  return signature ? `by ${by}, with a signature` : `by ${by}, unsigned`;
}

function describeDispatch({ tool, role, lane, retry }: EventOf<"dispatched">): string {
  const parts = [`to ${tool} as ${role}`];
  if (lane === "manual") parts.push("by hand");
  if (retry) parts.push(`again after a failure (${retry})`);
  return parts.join(", ");
}

export function describeEvent(event: TaskEvent): string {
  switch (event.type) {
    case "started": {
      const start = `from ${event.pins[""]?.slice(0, SHORT_COMMIT)}, for ${event.target}`;
      return event.reason ? `${start}: ${event.reason}` : start;
    }
    case "run":
    case "exec":
      return event.commands.map(describeCommand).join(", ");
    case "evidence":
      return event.id;
    case "evidence-removed":
      return `${event.id}: ${event.reason}`;
    case "receipt": {
      const verdict = `${event.id} says ${event.status}`;
      return event.byHand ? `${verdict} (written by hand)` : verdict;
    }
    case "approved":
      return event.waivesIndependence ? `${describeApproval(event)}, waiving independence` : describeApproval(event);
    case "contract-approved":
      return describeApproval(event);
    case "dispatched":
      return describeDispatch(event);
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

const LISTED_PACKAGES = 20;

/** The packages that a change affects, in a sentence. */
export function describeVerification({ scope, affected, checked, escalations }: Verification): string {
  if (affected.length === 0 && checked.length === 0) return "No package is affected.";
  const names = listSome(affected, LISTED_PACKAGES) || "none";
  const sentence = `Packages affected: ${names}.`;
  if (checked.length === affected.length) return sentence;
  const widened = escalations.length > 0 ? `, widened to the workspace since ${escalations.join(" and ")}` : "";
  return `${sentence} The scope is ${scope}${widened}: ${count(checked.length, "package")}.`;
}
