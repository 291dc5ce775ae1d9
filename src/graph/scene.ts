// What one picture holds: a mark for each document, best linked first, or for each cluster, and the links between marks.

import { groupBy } from "../model/plain-data.js";
import { count } from "../model/wording.js";
import { type Adjacency, byDegree, degree } from "./adjacency.js";
import { type Part, partTitle, shownParts, trailTitle } from "./clusters/parts.js";
import type { Graph, GraphEdge, GraphNode } from "./types.js";

export type Mark = {
  title: string;
  detail: string;
  /** Documents in a cluster, or neighbours of a document. */
  weight: number;
  node?: GraphNode;
  cluster?: Part;
  centre?: boolean;
};

/**
 * All the edges from one mark to another. It is inferred only if all of them are, and a bridge only if all the
 * declared ones are. Quiet links show only when lit.
 */
export type SceneLink = {
  from: number;
  to: number;
  strength: number;
  inferred: boolean;
  bridge: boolean;
  quiet: boolean;
};

export type Scene = { marks: Mark[]; links: SceneLink[]; clustered: boolean };

/** The most documents that one picture shows. */
export const MOST_DOCUMENTS = 250;
const MOST_LINKS = 600;
const MOST_CLUSTER_LINKS = 24;

export function documentScene(graph: Graph, neighbours: Adjacency, members: readonly number[], centre?: number): Scene {
  const ranked = byDegree(neighbours, members);
  const order = [...ranked.filter((node) => node === centre), ...ranked.filter((node) => node !== centre)];
  const marks = order.map((index): Mark => {
    const node = graph.nodes[index] as GraphNode;
    const weight = degree(neighbours, index);
    const detail = [node.id, node.type, trailTitle(node.sections), count(weight, "neighbour")]
      .filter(Boolean)
      .join(" · ");
    return { title: node.title, detail, weight, node, centre: index === centre };
  });
  const markOf = new Map(order.map((node, mark) => [node, mark]));
  const links = mergeEdges(graph, markOf);
  if (links.length > MOST_LINKS) quieten(links);
  return { marks, links, clustered: false };
}

export function clusterScene(graph: Graph, opened: Part, shown = (_node: number) => true): Scene {
  const order = shownParts(opened)
    .map((cluster) => ({ cluster, members: cluster.members.filter(shown) }))
    .filter(({ members }) => members.length > 0);
  const marks = order.map(({ cluster, members }): Mark => {
    const weight = members.length;
    return { title: partTitle(opened, cluster), detail: count(weight, "document"), weight, cluster };
  });
  const markOf = new Map(order.flatMap(({ members }, mark) => members.map((node) => [node, mark] as const)));
  const links = mergeEdges(graph, markOf);
  if (links.length > MOST_CLUSTER_LINKS) quieten(links);
  return { marks, links, clustered: true };
}

function mergeEdges(graph: Graph, markOf: Map<number, number>): SceneLink[] {
  const drawn = graph.edges.filter(({ from, to }) => markOf.has(from) && markOf.has(to));
  const between = drawn.filter(({ from, to }) => markOf.get(from) !== markOf.get(to));
  const byEnds = groupBy(between, ({ from, to }) => `${markOf.get(from)} ${markOf.get(to)}`);
  return [...byEnds.values()].map((edges) => {
    const { from, to } = edges[0] as GraphEdge;
    const declared = edges.filter((edge) => !edge.inferred);
    return {
      from: markOf.get(from) as number,
      to: markOf.get(to) as number,
      strength: strengthOf(edges),
      inferred: declared.length === 0,
      bridge: declared.length > 0 && declared.every((edge) => edge.bridge),
      quiet: false,
    };
  });
}

/** The documents at the narrower end. So a licence that every page cites counts once, and so does a table of contents. */
function strengthOf(edges: readonly GraphEdge[]): number {
  const sources = new Set(edges.map(({ from }) => from));
  const targets = new Set(edges.map(({ to }) => to));
  return Math.min(sources.size, targets.size);
}

/** Leaves every mark its two strongest links, and its bridges. A declared link is stronger than any inferred one. */
function quieten(links: SceneLink[]): void {
  const shown = new Map<number, number>();
  const byStrength = links.toSorted((first, second) => second.strength - first.strength);
  const declared = byStrength.filter((link) => !link.inferred);
  const inferred = byStrength.filter((link) => link.inferred);
  for (const link of [...declared, ...inferred]) {
    const ends = [link.from, link.to];
    link.quiet = !link.bridge && ends.every((end) => (shown.get(end) ?? 0) >= 2);
    if (!link.quiet) for (const end of ends) shown.set(end, (shown.get(end) ?? 0) + 1);
  }
}
