// The edges that built-in collections give. Two decisions often state one relation, each from its own end.
import type { BuiltInRelation } from "../model/collection.js";
import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import type { Entry } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import { type Edge, edgeOf, type UnresolvedRelation } from "../model/relations.js";
import { listSome } from "../model/wording.js";
import { builtInTargets } from "./built-in-targets.js";
import type { Catalogue } from "./catalogue.js";

interface Joined {
  readonly edges: Map<Edge, Position & { file: RepoPath }>;
  readonly diagnostics: Diagnostic[];
  readonly unresolved: UnresolvedRelation[];
}

function dangling({ path, builtIn }: Document, relation: BuiltInRelation, found: readonly Entry[]): Diagnostic {
  const { type, target, written = target } = relation;
  const isAmbiguous = found.length > 1;
  const what = isAmbiguous
    ? `could be ${listSome(found.map((entry) => entry.path))}`
    : `is no document in ${builtIn?.folder || "the repository"}`;
  const fix = isAmbiguous ? "Give each its own number." : "Correct it, or remove it if that document is gone.";
  const finding = diagnostic("relation-dangling", path, relation, `"${type}" names "${written}", which ${what}.`, fix);
  return { ...finding, severity: "warning" };
}

const pairOf = (one: RepoPath, other: RepoPath): string => [one, other].sort().join("\0");

/** By the file that declares them. What `ownTargets` already joins is left as its author joined it. */
export function joinBuiltIn(catalogue: Catalogue, ownTargets: (from: Document) => Entry[]): Map<RepoPath, Joined> {
  const entries = [...catalogue.byPath.values()];
  const documents = entries.filter((entry): entry is Document => entry.kind === "document" && Boolean(entry.builtIn));
  const ownPairs = new Set(documents.flatMap((from) => ownTargets(from).map(({ path }) => pairOf(from.path, path))));
  const made = new Set<string>();

  function join(document: Document): Joined {
    const joined: Joined = { edges: new Map(), diagnostics: [], unresolved: [] };
    for (const relation of document.builtIn?.relations ?? []) {
      const { from = document.path, type, target, written = target, isOptional, line, column } = relation;
      const found = builtInTargets(relation, document, catalogue);
      const [only] = found;
      if (!only || found.length > 1) {
        if (isOptional) continue;
        const fault = only ? "ambiguous" : "missing";
        const reason = catalogue.isExternal(written) ? "external" : fault;
        joined.unresolved.push({ from: document.path, type, target: written, reason });
        if (reason !== "external") joined.diagnostics.push(dangling(document, relation, found));
        continue;
      }
      const edge = edgeOf(relation, catalogue.byPath.has(from) ? from : document.path, only.path);
      const key = `${edge.type}\0${edge.from}\0${edge.to}`;
      if (made.has(key) || ownPairs.has(pairOf(edge.from, edge.to))) continue;
      made.add(key);
      joined.edges.set(edge, { file: document.path, line, column });
    }
    return joined;
  }

  return new Map(documents.map((document) => [document.path, join(document)]));
}
