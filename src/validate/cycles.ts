// Finds cycles in the relations that must have none, in time linear in the edges.
// Entries that can all reach each other are one tangle, and get one finding however many cycles they hold.

import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import type { Entry } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";
import type { Edge } from "../model/relations.js";

export type EdgePositions = ReadonlyMap<Edge, Position & { readonly file: RepoPath }>;

const ACYCLIC = ["depends_on", "supersedes", "part_of"];
const MOST_NAMED = 8;

/** The nodes, in the order in which a depth-first search leaves them. It has no recursion: a chain may be thousands long. */
function finishingOrder(edges: readonly Edge[]): RepoPath[] {
  const outgoing = groupBy(edges, ({ from }) => from);
  const seen = new Set<RepoPath>();
  const finished: RepoPath[] = [];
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
  return finished;
}

/** Kosaraju's strongly connected components. Each node maps to the node that stands for its component. */
function componentsOf(edges: readonly Edge[]): Map<RepoPath, RepoPath> {
  const incoming = groupBy(edges, ({ to }) => to);
  const components = new Map<RepoPath, RepoPath>();
  for (const root of finishingOrder(edges).reverse()) {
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
  const backwards = [first.from];
  let node = reachedFrom.get(first.from);
  while (node !== undefined && node !== first.from) {
    backwards.push(node);
    node = reachedFrom.get(node);
  }
  return [first.from, ...backwards.reverse()];
}

/** The edges within each tangle. */
function tanglesOf(edges: readonly Edge[]): Edge[][] {
  const components = componentsOf(edges);
  const inner = edges.filter(({ from, to }) => components.get(from) === components.get(to));
  return [...groupBy(inner, ({ from }) => components.get(from)).values()];
}

export function checkCycles(places: EdgePositions, byPath: ReadonlyMap<RepoPath, Entry>): Diagnostic[] {
  const byType = groupBy(places.keys(), ({ type }) => type);
  const tangles = ACYCLIC.flatMap((type) => tanglesOf(byType.get(type) ?? []));
  return tangles.flatMap((tangle) => {
    const [first] = tangle;
    const at = first && places.get(first);
    if (!first || !at) return [];
    const cycle = shortestCycle(first, tangle).map((path) => byPath.get(path));
    const names = cycle.map((entry) => entry?.id ?? entry?.path);
    const shown = names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 2), "…", names[0]] : names;
    const isOfTasks = first.type === "depends_on" && cycle.every((entry) => entry?.kind === "task");
    const code = isOfTasks ? "task-cycle" : "relation-cycle";
    const message = `"${first.type}" goes round in a cycle: ${shown.join(" → ")}.`;
    return diagnostic(code, at.file, at, message, "Remove one of these relations.");
  });
}
