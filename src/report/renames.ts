// Pairs deleted files with the added files that they became. As in git, at least half of the content must be the same.
import { blobOf, type Change, LINK_MODE, modeOf, textsOf } from "../model/change.js";
import { baseName } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";

export interface Rename<Item extends Change> {
  readonly from: Item;
  readonly to: Item;
}

const LEAST_SIMILARITY = 0.5;
// These two keep the work in proportion to the size of the change, however many files it has.
/** A line or a name that more deleted files have does not point to any of them. */
const MOST_HOLDERS = 16;
/** How many deleted files are compared with one added file. */
const MOST_CANDIDATES = 4;

interface Profile<Item> {
  readonly change: Item;
  /** For each different line, the characters of all its copies. */
  readonly weights: ReadonlyMap<string, number>;
  readonly size: number;
}

/** A link whose target is a file's text is not that file. */
function contentKey(version: string): string {
  const kind = modeOf(version) === LINK_MODE ? "link" : "file";
  return `${kind} ${blobOf(version)}`;
}

/** Pairs the files with the same content for which `nameOf` gives the same, and takes them out of both sets. */
function pairIdentical<Item extends Change>(
  deleted: Set<Item>,
  added: Set<Item>,
  nameOf: (change: Item) => string,
): Rename<Item>[] {
  const renames: Rename<Item>[] = [];
  // Reversed, so that `pop` takes the first.
  const waiting = groupBy([...deleted].reverse(), (change) => `${contentKey(change.before)} ${nameOf(change)}`);
  for (const to of added) {
    const from = waiting.get(`${contentKey(to.after)} ${nameOf(to)}`)?.pop();
    if (!from) continue;
    renames.push({ from, to });
    deleted.delete(from);
    added.delete(to);
  }
  return renames;
}

function profilesOf<Item extends Change>(changes: Iterable<Item>): Profile<Item>[] {
  return [...changes].flatMap((change) => {
    const texts = textsOf(change.content);
    if (!texts || modeOf(change.before || change.after) === LINK_MODE) return [];
    const weights = new Map<string, number>();
    let size = 0;
    for (const line of (texts.before || texts.after).replace(/\r?\n$/, "").split(/\r?\n/)) {
      const weight = line.length + "\n".length;
      weights.set(line, (weights.get(line) ?? 0) + weight);
      size += weight;
    }
    return { change, weights, size };
  });
}

function similarity(from: Profile<unknown>, to: Profile<unknown>): number {
  let shared = 0;
  for (const [line, weight] of to.weights) shared += Math.min(weight, from.weights.get(line) ?? 0);
  return shared / Math.max(from.size, to.size);
}

/** Gives a way to find the few deleted files that an added file most likely came from. */
function candidateFinder<Item extends Change>(deleted: readonly Profile<Item>[]) {
  const byName = groupBy(deleted, ({ change }) => baseName(change.path));
  const byLine = new Map<string, Profile<Item>[]>();
  for (const profile of deleted) {
    for (const line of profile.weights.keys()) {
      const holders = byLine.get(line);
      if (holders) holders.push(profile);
      else byLine.set(line, [profile]);
    }
  }
  return (added: Profile<Item>): Profile<Item>[] => {
    const votes = new Map<Profile<Item>, number>();
    function vote(holders: readonly Profile<Item>[] | undefined, weight: number): void {
      if (!holders || holders.length > MOST_HOLDERS) return;
      for (const holder of holders) votes.set(holder, (votes.get(holder) ?? 0) + weight);
    }
    vote(byName.get(baseName(added.change.path)), 1);
    for (const [line, weight] of added.weights) vote(byLine.get(line), weight);
    const ranked = [...votes.keys()].sort((left, right) => (votes.get(right) ?? 0) - (votes.get(left) ?? 0));
    return ranked.slice(0, MOST_CANDIDATES);
  };
}

function pairSimilar<Item extends Change>(deleted: Set<Item>, added: Set<Item>): Rename<Item>[] {
  if (deleted.size === 0 || added.size === 0) return [];
  const candidatesFor = candidateFinder(profilesOf(deleted));
  const pairs = profilesOf(added)
    .flatMap((to) =>
      candidatesFor(to).map((from) => ({ from: from.change, to: to.change, score: similarity(from, to) })),
    )
    .filter(({ score }) => score >= LEAST_SIMILARITY)
    .sort((left, right) => right.score - left.score);
  const renames: Rename<Item>[] = [];
  for (const { from, to } of pairs) {
    if (!deleted.has(from) || !added.has(to)) continue;
    renames.push({ from, to });
    deleted.delete(from);
    added.delete(to);
  }
  return renames;
}

export function findRenames<Item extends Change>(changes: readonly Item[]): Rename<Item>[] {
  const deleted = new Set(changes.filter(({ before, after }) => before && !after));
  const added = new Set(changes.filter(({ before, after }) => !before && after));
  // Files of the same name are paired first, since many files may have the same content.
  const sameName = pairIdentical(deleted, added, ({ path }) => baseName(path));
  const anyName = pairIdentical(deleted, added, () => "");
  return [...sameName, ...anyName, ...pairSimilar(deleted, added)];
}
