// An entry's edges: the relations that it declares, and those inferred from its links.
import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import { declaringFile, proseOf } from "../model/entries.js";
import type { Entry, Model } from "../model/model.js";
import { folderOf, type RepoPath, resolvePath } from "../model/paths.js";
import { type Edge, INFERRED_TYPE, RELATION_TYPES, type Relation } from "../model/relations.js";
import type { Code } from "../model/rules.js";
import { placesOf } from "../model/task-folder.js";
import { suggest } from "../model/wording.js";
import type { Catalogue } from "./catalogue.js";
import type { EdgePositions } from "./cycles.js";

/** A target is an id, or a path from the declaring file or from the root. */
function findTarget(target: string, from: Entry, { byId, ownerOf }: Catalogue): Entry | undefined {
  const atPath = (folder: string): Entry | undefined => {
    const path = resolvePath(folder, target);
    return path === undefined ? undefined : ownerOf(path)?.entry;
  };
  if (byId.has(target) || !/[./]/.test(target)) return byId.get(target);
  const folders = [...placesOf(declaringFile(from)).map(folderOf), ""];
  return folders.map(atPath).find(Boolean);
}

export const relationTarget = ({ target, written }: Relation, from: Entry, catalogue: Catalogue): Entry | undefined =>
  findTarget(target, from, catalogue) ?? (written ? findTarget(written, from, catalogue) : undefined);

/** Each edge, with the place that declares it. `superseded_by` is `supersedes` from the other end. */
export function authoredEdges(entry: Entry, catalogue: Catalogue, diagnostics: Diagnostic[]): EdgePositions {
  const edges = new Map<Edge, Position & { file: RepoPath }>();
  const declared = new Set<string>();
  const file = declaringFile(entry);
  for (const relation of entry.relations) {
    const { type, target, note } = relation;
    const report = (code: Code, message: string, fix: string, at: Position = relation): number =>
      diagnostics.push(diagnostic(code, file, at, message, fix));
    if (!RELATION_TYPES.has(type)) {
      report(
        "relation-unknown-type",
        `"${type}" is not a relation type.`,
        suggest(type, RELATION_TYPES.keys(), `Use one of: ${[...RELATION_TYPES.keys()].join(", ")}.`),
        relation.typePosition,
      );
    }
    const found = relationTarget(relation, entry, catalogue);
    const key = `${type} ${found?.path}`;
    if (found && declared.has(key)) {
      // Two steps of a collection's workflow may well use one tool.
      if (!relation.written)
        report("relation-repeated", `"${type}: ${target}" is declared twice.`, "Remove one of the two.");
    } else if (found) {
      declared.add(key);
      const ends =
        type === "superseded_by"
          ? { from: found.path, to: entry.path, type: "supersedes" }
          : { from: entry.path, to: found.path, type };
      edges.set({ ...ends, inferred: false, note }, { file, line: relation.line, column: relation.column });
    } else if (!catalogue.isExternal(target)) {
      const fix = suggest(
        target,
        catalogue.byId.keys(),
        "Correct the id, or list it under docs.external if it lives in another repository.",
      );
      report("relation-dangling", `"${type}" names "${target}", which is no document or task.`, fix);
    }
  }
  return edges;
}

/** One edge for each other entry that the prose links to, with the first sentence that does so. */
export function inferredEdges(entry: Entry, targets: Model["targets"]): Edge[] {
  const edges = new Map<string, Edge>();
  for (const prose of proseOf(entry)) {
    targets.get(prose.path)?.forEach((target, index) => {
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
