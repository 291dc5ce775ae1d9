// An entry's edges: the relations that it declares, and those inferred from its links.
import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import { declaringFile } from "../model/entries.js";
import type { Entry } from "../model/model.js";
import { folderOf, type RepoPath, resolvePath } from "../model/paths.js";
import { rememberFor } from "../model/plain-data.js";
import {
  type Edge,
  edgeOf,
  INFERRED_TYPE,
  RELATION_TYPES,
  type Relation,
  type UnresolvedRelation,
} from "../model/relations.js";
import { placesOf } from "../model/task-folder.js";
import { suggest } from "../model/wording.js";
import { joinBuiltIn } from "./built-in-edges.js";
import type { Catalogue } from "./catalogue.js";
import type { EdgePositions } from "./cycles.js";
import type { ResolvedLinks } from "./included-links.js";

/** A target is an id, or a path from the declaring file or from the root. */
function findTarget(target: string, from: Entry, { byId, ownerOf, files }: Catalogue): Entry | undefined {
  const atPath = (folder: string): Entry | undefined => {
    const path = resolvePath(folder, target);
    if (path === undefined) return undefined;
    const owner = ownerOf(path)?.entry;
    // Any path at all, read from a task's contract, lies in that task's folder.
    const isMadeUp = owner === from && !files.isFile(path) && !files.isFolder(path);
    return isMadeUp ? undefined : owner;
  };
  const mayBePath = /[./]/.test(target);
  if (byId.has(target) || !mayBePath) return byId.get(target);
  const folders = [...placesOf(declaringFile(from)).map(folderOf), ""];
  return folders.map(atPath).find(Boolean);
}

function relationTarget({ target, written }: Relation, from: Entry, catalogue: Catalogue): Entry | undefined {
  const found = findTarget(target, from, catalogue);
  if (found || !written) return found;
  return findTarget(written, from, catalogue);
}

const builtInEdges = rememberFor((catalogue: Catalogue) =>
  joinBuiltIn(catalogue, (from) => from.relations.flatMap((own) => relationTarget(own, from, catalogue) ?? [])),
);

function unknownType(file: RepoPath, relation: Relation): Diagnostic {
  const { type, typePosition = relation } = relation;
  const types = [...RELATION_TYPES.keys()];
  const fix = suggest(type, types, `Use one of: ${types.join(", ")}.`);
  return diagnostic("relation-unknown-type", file, typePosition, `"${type}" is not a relation type.`, fix);
}

function dangling(file: RepoPath, relation: Relation, { idsLike }: Catalogue): Diagnostic {
  const { type, target } = relation;
  const message = `"${type}" names "${target}", which is no document or task.`;
  const otherwise = "Correct the id, or list it under docs.external if it lives in another repository.";
  return diagnostic("relation-dangling", file, relation, message, suggest(target, idsLike(target), otherwise));
}

function repeated(file: RepoPath, relation: Relation): Diagnostic {
  const message = `"${relation.type}: ${relation.target}" is declared twice.`;
  return diagnostic("relation-repeated", file, relation, message, "Remove one of the two.");
}

/** Each edge, with the place that declares it. What leads nowhere is added to `unresolved`. */
export function authoredEdges(
  entry: Entry,
  catalogue: Catalogue,
  diagnostics: Diagnostic[],
  unresolved: UnresolvedRelation[],
): EdgePositions {
  const builtIn = builtInEdges(catalogue).get(entry.path);
  for (const finding of builtIn?.diagnostics ?? []) diagnostics.push(finding);
  for (const relation of builtIn?.unresolved ?? []) unresolved.push(relation);
  const edges = new Map<Edge, Position & { file: RepoPath }>(builtIn?.edges);
  const declared = new Set<string>();
  const file = declaringFile(entry);
  for (const relation of entry.relations) {
    if (!RELATION_TYPES.has(relation.type)) diagnostics.push(unknownType(file, relation));
    const found = relationTarget(relation, entry, catalogue);
    if (!found) {
      const { type, target } = relation;
      const isExternal = catalogue.isExternal(target);
      unresolved.push({ from: entry.path, type, target, reason: isExternal ? "external" : "missing" });
      if (!isExternal) diagnostics.push(dangling(file, relation, catalogue));
      continue;
    }
    const key = `${relation.type} ${found.path}`;
    if (declared.has(key)) {
      // Two steps of a collection's workflow may well use one tool.
      if (!relation.written) diagnostics.push(repeated(file, relation));
      continue;
    }
    declared.add(key);
    edges.set(edgeOf(relation, entry.path, found.path), { file, line: relation.line, column: relation.column });
  }
  return edges;
}

/** One edge for each other entry that the prose links to, with the first sentence that does so. */
export function inferredEdges(entry: Entry, resolved: readonly ResolvedLinks[]): Edge[] {
  const edges = new Map<string, Edge>();
  for (const { prose, targets } of resolved) {
    targets.forEach((target, index) => {
      if (target.kind !== "entry" || target.path === entry.path || edges.has(target.path)) return;
      edges.set(target.path, {
        from: entry.path,
        to: target.path,
        type: INFERRED_TYPE,
        inferred: true,
        note: prose.links[index]?.text,
      });
    });
  }
  return [...edges.values()];
}
