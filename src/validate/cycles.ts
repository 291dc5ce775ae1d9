// Finds the tangles in the relations that must not go round, in time linear in the edges.
import { groupBy } from "../model/collections.js";
import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import type { Entry } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import type { Edge } from "../model/relations.js";

export type EdgePositions = ReadonlyMap<Edge, Position & { readonly file: RepoPath }>;

const ACYCLIC = ["depends_on", "supersedes", "part_of"];
const MOST_NAMED = 8;

/** Kosaraju's strongly connected components, without recursion: a chain may be thousands long. */
function componentsOf(
  outgoing: ReadonlyMap<RepoPath, readonly Edge[]>,
  edges: readonly Edge[],
): Map<RepoPath, RepoPath> {
  const [seen, finished] = [new Set<RepoPath>(), [] as RepoPath[]];
  for (const start of outgoing.keys()) {
    const stack = [{ node: start, leaving: false }];
    for (let top = stack.pop(); top; top = stack.pop()) {
      if (top.leaving) finished.push(top.node);
      if (seen.has(top.node)) continue;
      seen.add(top.node);
      stack.push({ node: top.node, leaving: true });
      for (const { to } of outgoing.get(top.node) ?? []) stack.push({ node: to, leaving: false });
    }
  }
  const incoming = groupBy(edges, ({ to }) => to);
  const components = new Map<RepoPath, RepoPath>();
  for (const root of finished.reverse()) {
    const pending = [root];
    for (const node of pending) {
      if (components.has(node)) continue;
      components.set(node, root);
      for (const { from } of incoming.get(node) ?? []) pending.push(from);
    }
  }
  return components;
}

/** The shortest way round from the first edge's start, within one component. */
function shortestCycle(first: Edge, within: readonly Edge[]): RepoPath[] {
  const outgoing = groupBy(within, ({ from }) => from);
  const reachedFrom = new Map([[first.to, first.from]]);
  for (const node of reachedFrom.keys())
    for (const { to } of outgoing.get(node) ?? []) if (!reachedFrom.has(to)) reachedFrom.set(to, node);
  const cycle = [first.from];
  do cycle.push(reachedFrom.get(cycle.at(-1) as RepoPath) as RepoPath);
  while (cycle.at(-1) !== first.from);
  return cycle.reverse();
}

export function checkCycles(places: EdgePositions, byPath: ReadonlyMap<RepoPath, Entry>): Diagnostic[] {
  const byType = groupBy(places.keys(), ({ type }) => type);
  return ACYCLIC.flatMap((type) => {
    const edges = byType.get(type) ?? [];
    const components = componentsOf(
      groupBy(edges, ({ from }) => from),
      edges,
    );
    const inner = edges.filter(({ from, to }) => components.get(from) === components.get(to));
    return [...groupBy(inner, ({ from }) => components.get(from)).values()].flatMap((within) => {
      const [first] = within;
      const at = first && places.get(first);
      if (!first || !at) return [];
      const cycle = shortestCycle(first, within).map((path) => byPath.get(path));
      const names = cycle.map((entry) => entry?.id ?? entry?.path);
      const shown = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 2), "…", names[0]] : names;
      const ofTasks = type === "depends_on" && cycle.every((entry) => entry?.kind === "task");
      const message = `"${type}" goes round in a cycle: ${shown.join(" → ")}.`;
      return diagnostic(
        ofTasks ? "task-cycle" : "relation-cycle",
        at.file,
        at,
        message,
        "Remove one of these relations.",
      );
    });
  });
}
