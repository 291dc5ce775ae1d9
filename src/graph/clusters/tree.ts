// Arranges a graph's documents as a tree of clusters: by the sections of the navigation, then by subject, then by name.
import { pathTitle } from "../../model/names.js";
import { groupBy } from "../../model/plain-data.js";
import { adjacency } from "../adjacency.js";
import type { Graph, GraphNode } from "../types.js";
import { type Cluster, FEW_DOCUMENTS, FEW_PARTS, largerFirst, MOST_PARTS } from "./cluster.js";
import { inRanges } from "./ranges.js";
import { findSubjects, type LinkedNodes, type Subject } from "./subjects.js";

/** From this many on, subsections that hold one document each count as that section's own documents. */
const MANY_SINGLES = 5;

const membersOf = (parts: readonly Cluster[]): number[] => parts.flatMap((part) => part.members);

function cluster(subject: Subject, divide: () => readonly Cluster[]): Cluster {
  const isDivided = subject.members.length > FEW_DOCUMENTS;
  return { ...subject, parts: isDivided ? withDistinctTitles(limited(divide())) : [] };
}

/** Where parts are too many to draw, the large ones stay and the others are gathered in ranges. */
function limited(parts: readonly Cluster[]): readonly Cluster[] {
  if (parts.length <= MOST_PARTS) return parts;
  const leastLarge = membersOf(parts).length / FEW_PARTS;
  const large = parts.filter((part) => part.members.length > leastLarge);
  const small = parts.filter((part) => part.members.length <= leastLarge);
  const ranges = inRanges(small, (part) => part.title, membersOf(small).length).map(({ title, items }) =>
    cluster({ title, members: membersOf(items), isRange: true }, () => items),
  );
  return [...large, ...ranges];
}

/** One part that outweighs many others, as an archive does, stands against them all together. */
function balanced(parts: readonly Cluster[]): readonly Cluster[] {
  const [largest] = parts.toSorted(largerFirst);
  const others = parts.filter((part) => part !== largest);
  const members = membersOf(others);
  if (!largest || others.length < FEW_PARTS || largest.members.length < members.length) return parts;
  return [largest, cluster({ title: `All but ${largest.title}`, members }, () => others)];
}

/** Titles also name a cluster in an address. */
function withDistinctTitles(parts: readonly Cluster[]): Cluster[] {
  const taken = new Set<string>();
  return parts.map((part) => {
    let title = part.title;
    for (let copy = 2; taken.has(title); copy++) title = `${part.title} (${copy})`;
    taken.add(title);
    return { ...part, title };
  });
}

function bySubject(graph: LinkedNodes, members: readonly number[]): Cluster[] {
  function nameOf(node: number): string {
    const { id, path } = graph.nodes[node] as GraphNode;
    return id ?? pathTitle(path);
  }
  const subjects =
    findSubjects(graph, members) ??
    inRanges(members, nameOf, members.length).map(({ title, items }) => ({ title, members: items, isRange: true }));
  return subjects.map((subject) => cluster(subject, () => bySubject(graph, subject.members)));
}

/** The documents of a section that are in none of its subsections. */
function ownParts(graph: LinkedNodes, members: readonly number[], title: string): Cluster[] {
  if (members.length > FEW_DOCUMENTS) return bySubject(graph, members);
  const [first] = members;
  if (first === undefined) return [];
  return [{ title: members.length > 1 ? title : (graph.nodes[first] as GraphNode).title, members, parts: [] }];
}

/** `members` share their first `depth` sections. */
function bySection(graph: LinkedNodes, members: readonly number[], depth: number): Cluster[] {
  const groups = groupBy(members, (node) => graph.nodes[node]?.sections[depth]);
  const own = groups.get(undefined) ?? [];
  const sections = [...groups].flatMap(([title, held]) =>
    title === undefined ? [] : cluster({ title, members: held }, () => balanced(bySection(graph, held, depth + 1))),
  );
  // A section that holds them all divides nothing.
  if (groups.size === 1 && sections[0]) return [...sections[0].parts];
  const singles = sections.filter((section) => section.members.length === 1);
  if (singles.length < MANY_SINGLES) return [...ownParts(graph, own, "Top level"), ...sections];
  const larger = sections.filter((section) => section.members.length > 1);
  return [...ownParts(graph, [...own, ...membersOf(singles)], "Single pages"), ...larger];
}

export function clusterTree(graph: Graph): Cluster {
  const members = [...graph.nodes.keys()];
  const linked = { nodes: graph.nodes, neighbours: adjacency(graph) };
  return cluster({ title: "Whole graph", members }, () => bySection(linked, members, 0));
}
