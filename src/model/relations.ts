// The relation vocabulary, and how each type reads from either end.
import type { Position } from "./diagnostic.js";
import type { RepoPath } from "./paths.js";
import { sentenceCase } from "./wording.js";

export const RELATION_TYPES = new Map([
  ["depends_on", { outgoing: "Depends on", incoming: "Needed by" }],
  ["supersedes", { outgoing: "Supersedes", incoming: "Superseded by" }],
  ["superseded_by", { outgoing: "Superseded by", incoming: "Supersedes" }],
  ["amends", { outgoing: "Amends", incoming: "Amended by" }],
  ["amended_by", { outgoing: "Amended by", incoming: "Amends" }],
  ["part_of", { outgoing: "Part of", incoming: "Includes" }],
  ["implements", { outgoing: "Implements", incoming: "Implemented by" }],
  ["enforced_by", { outgoing: "Enforced by", incoming: "Enforces" }],
  ["informs", { outgoing: "Informs", incoming: "Informed by" }],
  ["conflicts_with", { outgoing: "Conflicts with", incoming: "Conflicts with" }],
  ["references", { outgoing: "References", incoming: "Referenced by" }],
  ["referenced_by", { outgoing: "Referenced by", incoming: "References" }],
  ["relates_to", { outgoing: "Relates to", incoming: "Relates to" }],
]);

/** The type of an edge inferred from a link in prose. Authors cannot declare it. */
export const INFERRED_TYPE = "links_to";

/** What `supersedes` becomes while the successor has not taken effect. Authors cannot declare it. */
export const PROPOSAL_TYPE = "proposes_to_supersede";
const PROPOSAL_LABELS = { outgoing: "Proposed to supersede", incoming: "Proposed successor" };

export function relationLabel(type: string, direction: "outgoing" | "incoming"): string {
  const labels = type === PROPOSAL_TYPE ? PROPOSAL_LABELS : RELATION_TYPES.get(type);
  if (labels) return labels[direction];
  const phrase = sentenceCase(type);
  return direction === "outgoing" ? phrase : `${phrase} this`;
}

/** A relation as its author wrote it. The position is its target's. */
export interface Relation extends Position {
  readonly type: string;
  readonly target: string;
  /** What the file says, where a collection's template made the target from it. */
  readonly written?: string;
  /** Where the type is, if it is not in the vocabulary. */
  readonly typePosition?: Position;
  readonly note?: string;
}

/** A relation whose target is no entry here. */
export interface UnresolvedRelation {
  readonly from: RepoPath;
  readonly type: string;
  readonly target: string;
  /** An "external" one is no fault: the configuration says that it lives in another repository. */
  readonly reason: "missing" | "ambiguous" | "external";
}

/** A resolved relation or link between two entries, each named by its path. */
export interface Edge {
  readonly from: RepoPath;
  readonly to: RepoPath;
  readonly type: string;
  readonly inferred: boolean;
  /** The author's note on a relation, or the sentence around a link. */
  readonly note?: string;
}

/** Each of these types is another, seen from the other end. */
const REVERSED_TYPES = new Map([
  ["superseded_by", "supersedes"],
  ["amended_by", "amends"],
]);

export function edgeOf({ type, note }: Relation, from: RepoPath, to: RepoPath): Edge {
  const reversed = REVERSED_TYPES.get(type);
  if (reversed) return { from: to, to: from, type: reversed, inferred: false, note };
  return { from, to, type, inferred: false, note };
}
