// Finds documents that link more to each other than to the rest, by the Louvain method. A fixed order stands in for chance.
import { groupBy, sum } from "../../model/plain-data.js";
import type { Adjacency } from "../adjacency.js";

/** Nearly every move happens in the first few rounds. */
const MOST_ROUNDS = 10;

/** The number of links from `group` to each group, itself included. */
function countLinks(neighbours: Adjacency, group: readonly number[], groupOf: Map<number, number>) {
  const counts = new Map<number, number>();
  for (const node of group) {
    for (const other of neighbours[node] ?? []) {
      const reached = groupOf.get(other);
      if (reached !== undefined) counts.set(reached, (counts.get(reached) ?? 0) + 1);
    }
  }
  return counts;
}

/** Moves each group, whole, to the community where its links exceed chance by most, until none moves. */
function joinGroups(neighbours: Adjacency, groups: readonly number[][]): number[][] {
  const groupOf = new Map(groups.flatMap((group, index) => group.map((node) => [node, index] as const)));
  const links = groups.map((group) => countLinks(neighbours, group, groupOf));
  const degrees = links.map((counts) => sum(counts.values()));
  const total = sum(degrees);
  const communityOf = [...groups.keys()];
  const communityDegrees = [...degrees];

  function move(group: number): boolean {
    const degree = degrees[group] as number;
    const own = communityOf[group] as number;
    const shared = new Map([[own, 0]]);
    for (const [other, amount] of links[group] ?? []) {
      const community = communityOf[other] as number;
      if (other !== group) shared.set(community, (shared.get(community) ?? 0) + amount);
    }
    (communityDegrees[own] as number) -= degree;
    const gain = (community: number): number =>
      (shared.get(community) as number) * total - degree * (communityDegrees[community] as number);
    const best = [...shared.keys()].reduce((kept, next) => (gain(next) > gain(kept) ? next : kept));
    (communityDegrees[best] as number) += degree;
    communityOf[group] = best;
    return best !== own;
  }

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const moved = [...groups.keys()].filter(move);
    if (moved.length === 0) break;
  }
  return [...groupBy(groupOf.keys(), (node) => communityOf[groupOf.get(node) as number]).values()];
}

/** Each of `members` is in one community. Links to other documents do not count. */
export function communities(neighbours: Adjacency, members: readonly number[]): number[][] {
  let groups = members.map((node) => [node]);
  for (;;) {
    const joined = joinGroups(neighbours, groups);
    if (joined.length === groups.length) return groups;
    groups = joined;
  }
}
