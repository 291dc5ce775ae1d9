// Settles which documents have been superseded, and which only have a successor proposed.
import type { Document } from "../model/document.js";
import { type Force, forceOf, isNoLongerInForce, isSuperseded, tookEffect } from "../model/in-force.js";
import { type Phase, phaseOf } from "../model/log.js";
import type { Entry, Model } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import { groupBy, rememberFor, unique } from "../model/plain-data.js";
import { type Edge, PROPOSAL_TYPE } from "../model/relations.js";
import type { EdgePositions } from "./cycles.js";

/** What a task replaces holds until the task is done. */
const FORCE_OF_TASK: Readonly<Record<Phase, Force>> = {
  queue: "pending",
  active: "pending",
  cancelled: "refused",
  done: "in-force",
  archive: "in-force",
};

const forceOfEntry = (entry: Entry): Force => (entry.kind === "task" ? FORCE_OF_TASK[phaseOf(entry)] : forceOf(entry));

/** A public site is settled afresh from the whole model's documents, so that a private successor leaves no trace. */
export function asWritten(document: Document): Document {
  return document.overruled ? { ...document, status: document.overruled.status, overruled: undefined } : document;
}

/** The declared edges. A `supersedes` from what never took effect becomes a proposal. */
export function settleEdges(authored: EdgePositions, byPath: Model["byPath"]): Edge[] {
  const pairOf = ({ from, to }: Edge): string => `${from}\0${to}`;
  const claims = [...authored].filter(([{ type }]) => type === "supersedes");
  const namedByEarlier = new Set(claims.filter(([{ to }, { file }]) => file === to).map(([edge]) => pairOf(edge)));

  function isProposal(edge: Edge): boolean {
    if (edge.type !== "supersedes") return false;
    const successor = byPath.get(edge.from);
    const earlier = byPath.get(edge.to);
    if (!successor || earlier?.kind !== "document") return false;
    // A document that calls itself superseded, and says by what, is taken at its word.
    if (isSuperseded(earlier) && namedByEarlier.has(pairOf(edge))) return false;
    return !tookEffect(forceOfEntry(successor));
  }

  return [...authored.keys()].map((edge) => (isProposal(edge) ? { ...edge, type: PROPOSAL_TYPE } : edge));
}

/** Gives the status "superseded" to each document that `edges` supersede. */
export function settleStatuses(documents: readonly Document[], edges: readonly Edge[]): Document[] {
  const replaced = new Set(
    edges.filter(({ type, from, to }) => type === "supersedes" && from !== to).map(({ to }) => to),
  );
  return documents.map((document) => {
    if (!replaced.has(document.path) || isSuperseded(document)) return document;
    return { ...document, status: "superseded", overruled: { status: document.status } };
  });
}

function sourcesOf({ incoming, byPath }: Model, { path }: Entry, type: string): Entry[] {
  const edges = incoming.get(path)?.filter((edge) => edge.type === type && edge.from !== path) ?? [];
  return unique(edges.flatMap(({ from }) => byPath.get(from) ?? []));
}

export const successorsOf = (model: Model, entry: Entry): Entry[] => sourcesOf(model, entry, "supersedes");

/** All that an entry supersedes, each with the length of the shortest chain to it. */
function predecessorsOf({ outgoing }: Model, { path }: Entry): Map<RepoPath, number> {
  const distances = new Map([[path, 0]]);
  // A loop over a map also visits what is added to it.
  for (const [later, distance] of distances) {
    for (const { type, to } of outgoing.get(later) ?? []) {
      if (type === "supersedes" && !distances.has(to)) distances.set(to, distance + 1);
    }
  }
  distances.delete(path);
  return distances;
}

/** Walks back from what still holds, so that a long chain is walked once, and not once for each of its documents. */
const successionsOf = rememberFor((model: Model) => {
  const holding = [...model.documents.filter((document) => !isNoLongerInForce(document)), ...model.tasks];
  const successions = holding.flatMap((successor) =>
    [...predecessorsOf(model, successor)].map(([path, distance]) => ({ successor, path, distance })),
  );
  successions.sort((left, right) => left.distance - right.distance);
  return groupBy(successions, ({ path }) => path);
});

/** What has taken a document's place and still holds, through any chain of successors. The nearest comes first. */
export function successorsInForce(model: Model, document: Document): Entry[] {
  if (successorsOf(model, document).length === 0) return [];
  const successions = successionsOf(model).get(document.path) ?? [];
  return successions.map(({ successor }) => successor);
}

/** The proposals to supersede a document that are still to be decided. */
export function openProposalsFor(model: Model, document: Document): Entry[] {
  if (isNoLongerInForce(document)) return [];
  return sourcesOf(model, document, PROPOSAL_TYPE).filter((entry) => forceOfEntry(entry) === "pending");
}
