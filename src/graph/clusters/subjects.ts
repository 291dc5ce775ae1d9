// Divides the documents of one large section by what they have in common: links, tags, a status or a type.
import { groupBy } from "../../model/plain-data.js";
import { sentenceCase } from "../../model/wording.js";
import { type Adjacency, byDegree } from "../adjacency.js";
import type { GraphNode } from "../types.js";
import { type Cluster, FEW_PARTS, largerFirst } from "./cluster.js";
import { communities } from "./communities.js";

export type Subject = Pick<Cluster, "title" | "members" | "isRange">;

export interface LinkedNodes {
  readonly nodes: readonly GraphNode[];
  readonly neighbours: Adjacency;
}

type Grouping = (graph: LinkedNodes, members: readonly number[]) => Subject[];

const SMALLEST_SUBJECT = 5;
/** A grouping is of use if it places this share of the documents, and no group has more than the second share. */
const LEAST_PLACED = 0.5;
const MOST_IN_ONE = 0.8;

const byLinks: Grouping = ({ nodes, neighbours }, members) =>
  communities(neighbours, members).map((community) => {
    const [hub = 0] = byDegree(neighbours, community);
    return { title: `Around ${nodes[hub]?.title}`, members: community };
  });

/** A document with several values goes with the commonest that does not fit nearly all. */
function byValue(valuesOf: (node: GraphNode) => readonly string[], label: (value: string) => string): Grouping {
  return ({ nodes }, members) => {
    const values = (node: number) => valuesOf(nodes[node] as GraphNode);
    const uses = groupBy(members.flatMap(values), (value) => value);
    const usesOf = (value: string) => uses.get(value)?.length ?? 0;
    const groups = groupBy(members, (node) => {
      const telling = values(node).filter((value) => usesOf(value) <= members.length * MOST_IN_ONE);
      return telling.sort((first, second) => usesOf(second) - usesOf(first))[0];
    });
    return [...groups].flatMap(([value, group]) => (value ? { title: label(value), members: group } : []));
  };
}

const byTag = byValue(
  ({ tags }) => tags ?? [],
  (tag) => `Tagged ${tag}`,
);
const byStatus = byValue(({ status }) => (status ? [status] : []), sentenceCase);
const byType = byValue(({ type }) => [type], sentenceCase);

/** Best first. `rest` names the documents that a grouping does not place. */
const GROUPINGS = [
  { group: byLinks, rest: "Others" },
  { group: byTag, rest: "Other tags or none" },
  { group: byStatus, rest: "Other statuses" },
  { group: byType, rest: "Other types" },
];

/** Undefined where the documents have too little in common. */
export function findSubjects(graph: LinkedNodes, members: readonly number[]): Subject[] | undefined {
  for (const { group, rest } of GROUPINGS) {
    const large = group(graph, members).filter((subject) => subject.members.length >= SMALLEST_SUBJECT);
    const subjects = large.sort(largerFirst).slice(0, FEW_PARTS);
    const placed = new Set(subjects.flatMap((subject) => subject.members));
    if (placed.size < members.length * LEAST_PLACED) continue;
    if (subjects.some((subject) => subject.members.length > members.length * MOST_IN_ONE)) continue;
    const others = members.filter((node) => !placed.has(node));
    return others.length > 0 ? [...subjects, { title: rest, members: others }] : subjects;
  }
  return undefined;
}
