// Divides a large graph into clusters that are each small enough to draw: by group, then by connection.

import { compareText } from "../model/order.js";
import { groupBy, unique } from "../model/plain-data.js";
import { type Adjacency, byDegree, degree } from "./adjacency.js";
import { clamp } from "./geometry.js";
import type { Graph } from "./types.js";

/** The most documents that one picture shows. */
export const MOST_DOCUMENTS = 250;
const MOST_GROUPS = 30;
const MOST_ON_ONE_LEVEL = 16;
/** A cluster of up to this many documents is never split. */
const ALWAYS_WHOLE = 100;
const SMALLEST_COMMUNITY = 8;

export type Cluster = {
  title: string;
  /** The group that it is a part of. */
  group?: string;
  /** Indexes into the graph's nodes. */
  members: number[];
  /** None of its members has a neighbour. */
  unconnected?: boolean;
  parts?: Cluster[];
};

type Group = [title: string, nodes: number[]];

/** Largest first. Past the limit, the smallest become one group. */
function findGroups(graph: Graph, members: readonly number[]): Group[] {
  const groups = largestFirst(groupBy(members, (node) => graph.nodes[node]?.group || "Top level"));
  if (groups.length <= MOST_GROUPS) return groups;
  const kept = groups.slice(0, MOST_GROUPS - 1);
  const rest = groups.slice(MOST_GROUPS - 1).flatMap(([, nodes]) => nodes);
  return [...kept, ["Smaller groups", rest]];
}

export function largestFirst<Item>(groups: Map<string, Item[]>): [name: string, items: Item[]][] {
  return [...groups].sort(([name, items], [otherName, others]) => {
    return others.length - items.length || compareText(name, otherName);
  });
}

/** The cluster's parts, each named after it, or else the cluster itself. */
function flatten(cluster: Cluster): Cluster[] {
  return cluster.parts?.map((part) => ({ ...part, title: `${cluster.title}: ${part.title}` })) ?? [cluster];
}

/** Every one of `members` lands in exactly one cluster. A cluster that is too large to draw has `parts`. */
export function findClusters(graph: Graph, neighbours: Adjacency, members: readonly number[]): Cluster[] {
  const limit = clamp(Math.ceil(members.length / MOST_ON_ONE_LEVEL), ALWAYS_WHOLE, MOST_DOCUMENTS);
  const clusters = findGroups(graph, members).map(
    ([title, nodes]): Cluster => ({
      title,
      members: nodes,
      parts: nodes.length > limit ? split(graph, neighbours, title, nodes, limit) : undefined,
    }),
  );
  if (clusters.length === 1) return clusters.flatMap((cluster) => cluster.parts ?? cluster);
  const flat = clusters.flatMap(flatten);
  return flat.length <= MOST_ON_ONE_LEVEL ? flat : clusters;
}

function split(graph: Graph, neighbours: Adjacency, group: string, nodes: number[], limit: number): Cluster[] {
  const alone = nodes.filter((node) => degree(neighbours, node) === 0);
  const connected = nodes.filter((node) => degree(neighbours, node) > 0);
  const found = communities(neighbours, connected, limit);
  const large = found.filter((community) => community.length >= SMALLEST_COMMUNITY);
  const small = found.filter((community) => community.length < SMALLEST_COMMUNITY);
  const aroundHubs = large.map((members) => {
    const [hub = 0] = byDegree(neighbours, members);
    return { title: `Around ${graph.nodes[hub]?.title}`, group, members };
  });
  const others = inParts("Others", group, small.flat(), limit);
  const unconnected = inParts("Unconnected", group, alone, MOST_DOCUMENTS);
  return [...aroundHubs, ...others, ...unconnected.map((cluster) => ({ ...cluster, unconnected: true }))];
}

/** Joins the ends of each edge while the result fits. Edges between hubs come last, so the cuts fall there. */
function communities(neighbours: Adjacency, nodes: number[], limit: number): number[][] {
  const communityOf = new Map(nodes.map((node) => [node, [node]]));
  const pairs = nodes.flatMap((from) =>
    [...(neighbours[from] ?? [])]
      .filter((to) => from < to && communityOf.has(to))
      .map((to) => ({ from, to, looseness: degree(neighbours, from) * degree(neighbours, to) })),
  );
  pairs.sort((first, second) => first.looseness - second.looseness);
  for (const { from, to } of pairs) {
    const kept = communityOf.get(from) ?? [];
    const joining = communityOf.get(to) ?? [];
    if (kept === joining || kept.length + joining.length > limit) continue;
    kept.push(...joining);
    for (const node of joining) communityOf.set(node, kept);
  }
  return unique(communityOf.values());
}

function inParts(title: string, group: string, nodes: number[], limit: number): Cluster[] {
  const count = Math.ceil(nodes.length / limit);
  const size = Math.ceil(nodes.length / count);
  return Array.from({ length: count }, (_, part) => ({
    title: count > 1 ? `${title}, part ${part + 1}` : title,
    group,
    members: nodes.slice(part * size, (part + 1) * size),
  }));
}
