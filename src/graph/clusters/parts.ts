// Which clusters the picture of a cluster shows, and how a reader gets to each.
import { type Cluster, largerFirst, MOST_PARTS } from "./cluster.js";

/** The titles on the way from the root down to a cluster, its own included. */
export type Trail = readonly string[];
export type Part = Cluster & { readonly trail: Trail };

/** A part with more than this share of a picture's documents hides too much. */
const LARGE_SHARE = 1 / 3;
/** A part with more than this share is as good as the whole. */
const NEARLY_ALL = 0.9;

const isNearlyAll = (part: Cluster, whole: Cluster): boolean => part.members.length > whole.members.length * NEARLY_ALL;

const partsOf = ({ parts, trail }: Part): Part[] => parts.map((part) => ({ ...part, trail: [...trail, part.title] }));

/** As far as the trail can be followed. */
export function follow(root: Cluster, trail: Trail): Part {
  let reached: Part = { ...root, trail: [] };
  for (const title of trail) {
    const next = partsOf(reached).find((part) => part.title === title);
    if (!next) break;
    reached = next;
  }
  return reached;
}

/**
 * The cluster's parts. A large one gives way to its own parts while the picture has room.
 * Ranges tell a reader little, so with those it has to be nearly all.
 */
export function shownParts(opened: Part): Part[] {
  let shown = partsOf(opened);
  function mayUnfold(part: Part): boolean {
    const { members, parts } = part;
    if (parts.length === 0 || shown.length - 1 + parts.length > MOST_PARTS) return false;
    if (part.isRange || parts.some(({ isRange }) => isRange)) return isNearlyAll(part, opened);
    return members.length > opened.members.length * LARGE_SHARE;
  }
  for (;;) {
    const [largest] = shown.filter(mayUnfold).sort(largerFirst);
    if (!largest) return shown;
    shown = shown.flatMap((part) => (part === largest ? partsOf(part) : part));
  }
}

/** The clusters whose pictures lead down to `inner`, outermost first. */
export function outerParts(root: Cluster, inner: Part): Part[] {
  const isAround = ({ trail }: Part): boolean =>
    trail.length < inner.trail.length && trail.every((title, depth) => title === inner.trail[depth]);
  const found: Part[] = [];
  let outer = [follow(root, [])].find(isAround);
  while (outer) {
    found.push(outer);
    outer = shownParts(outer).find(isAround);
  }
  return found;
}

export const trailTitle = (trail: Trail): string => trail.join(" › ");

/** A part's name in the picture of `opened`. It leaves out what nearly every name there would start with. */
export function partTitle(opened: Part, part: Part): string {
  const below = part.trail.slice(opened.trail.length);
  const start = opened.parts.find(({ title }) => title === below[0]) as Cluster;
  return trailTitle(below.length > 1 && isNearlyAll(start, opened) ? below.slice(1) : below);
}
