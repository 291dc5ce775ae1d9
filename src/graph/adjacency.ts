// Who is next to whom in a graph, whatever the direction, and bounded walks over that.
import type { GraphEdge } from "./types.js";

export type Adjacency = readonly ReadonlySet<number>[];

interface AnyGraph {
  readonly nodes: readonly unknown[];
  readonly edges: readonly Pick<GraphEdge, "from" | "to">[];
}

export function adjacency({ nodes, edges }: AnyGraph): Adjacency {
  const neighbours = nodes.map(() => new Set<number>());
  for (const { from, to } of edges) {
    if (from === to) continue;
    neighbours[from]?.add(to);
    neighbours[to]?.add(from);
  }
  return neighbours;
}

export function degree(neighbours: Adjacency, node: number): number {
  return neighbours[node]?.size ?? 0;
}

/** Best connected first. */
export function byDegree(neighbours: Adjacency, nodes: Iterable<number>): number[] {
  return [...nodes].sort((first, second) => degree(neighbours, second) - degree(neighbours, first) || first - second);
}

const FURTHEST_RING = 3;
/** The most documents in a picture that shows more than direct neighbours. */
const SMALL_PICTURE = 24;

/** The centre and its direct neighbours, `limit` in all. Further rings join only while the picture stays small. */
export function neighbourhood(neighbours: Adjacency, centre: number, limit: number) {
  const direct = byDegree(neighbours, neighbours[centre] ?? []);
  let ring = direct.slice(0, limit - 1);
  const omitted = direct.length - ring.length;
  const members = new Set([centre, ...ring]);
  for (let distance = 2; distance <= FURTHEST_RING; distance++) {
    const reached = ring.flatMap((node) => [...(neighbours[node] ?? [])]);
    const next = new Set(reached.filter((node) => !members.has(node)));
    if (members.size + next.size > Math.min(limit, SMALL_PICTURE)) break;
    ring = [...next];
    for (const node of ring) members.add(node);
  }
  return { members: [...members], omitted };
}
