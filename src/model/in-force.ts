// Whether a document is in force, by its status. In the model, one that a successor has replaced has the status "superseded".
import type { Document } from "./document.js";

/** "pending" and "refused" have never held. "superseded" and "retired" once did. */
export type Force = "in-force" | "pending" | "refused" | "superseded" | "retired";

type Marks = Partial<Pick<Document, "status" | "isDraft" | "builtIn">>;

/** A status may go on, as in "rejected (too costly)". */
const opensWith = (words: string): RegExp => new RegExp(`^(?:${words})(?!\\p{L})`, "u");

const STATUSES: readonly (readonly [Force, RegExp])[] = [
  ["pending", opensWith("draft|idea|proposed|proposal|pending|postponed|deferred|stagnant")],
  ["pending", opensWith("review|(?:in|under)[ _-](?:review|discussion)|last[ _-]call")],
  ["refused", opensWith("rejected|declined|withdrawn|abandoned|cancell?ed|won['’]?t ?(?:do|fix)")],
  // The rest of what is "superseded in part" still holds.
  ["in-force", /\b(?:in part|partly|partially)\b/],
  ["superseded", opensWith("super[sc]eded|replaced")],
  ["retired", opensWith("deprecated|obsoleted?|retired|archived")],
];

/** No status, or one that we do not know, leaves a document in force. */
function forceOfStatus(status = ""): Force {
  return STATUSES.find(([, pattern]) => pattern.test(status))?.[0] ?? "in-force";
}

export function forceOf({ status, isDraft, builtIn }: Marks): Force {
  const force = forceOfStatus(status);
  if (force !== "in-force") return force;
  if (builtIn?.isArchived) return "retired";
  return isDraft ? "pending" : force;
}

/** Only what holds, or once held, can have replaced another. */
export const tookEffect = (force: Force): boolean => force !== "pending" && force !== "refused";

export const isSuperseded = (document: Document): boolean => forceOf(document) === "superseded";

/** Superseded, deprecated, rejected, withdrawn and the like. A draft or a proposal may yet come into force. */
export function isNoLongerInForce(document: Marks): boolean {
  const force = forceOf(document);
  return force !== "in-force" && force !== "pending";
}
