// What each cluster of a picture refers to, be it in the picture or outside.
import { groupBy } from "../../model/plain-data.js";
import type { Mark } from "../scene.js";
import type { GraphEdge } from "../types.js";
import type { Cluster } from "./cluster.js";
import { outerParts, type Part, shownParts, trailTitle } from "./parts.js";

export type Reference = { title: string; count: number };

/** For each mark, commonest first. What lies outside goes by its cluster in the nearest picture that shows it. */
export function references(root: Cluster, opened: Part, marks: readonly Mark[], edges: readonly GraphEdge[]) {
  const outside = outerParts(root, opened).flatMap(shownParts);
  const places = [...outside.map((cluster) => ({ cluster, title: trailTitle(cluster.trail) })), ...marks];
  const placeOf = new Map(
    places.flatMap((place) => place.cluster?.members.map((node) => [node, place] as const) ?? []),
  );
  const edgesFrom = groupBy(edges, ({ from }) => placeOf.get(from));
  return marks.map((mark): Reference[] => {
    const byTarget = groupBy(edgesFrom.get(mark) ?? [], ({ to }) => placeOf.get(to));
    byTarget.delete(mark);
    const found = [...byTarget].map(([place, held]) => ({ title: place?.title ?? "", count: held.length }));
    return found.sort((first, second) => second.count - first.count);
  });
}
