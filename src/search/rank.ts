// Puts the candidates in order. Whether a page has a phrase is checked in its text, but only for those that would be shown.
import { type Candidate, NAMED } from "./candidates.js";
import type { IndexManifest } from "./format.js";
import { type IndexFiles, pagesOf } from "./index-files.js";
import type { Query } from "./parse-query.js";
import { hasPhrase, loadPairs, type TokenReader } from "./phrases.js";
import { completionsOf } from "./word-terms.js";

export interface Ranked extends Omit<Candidate, "isInTitle"> {
  /** Its title has all that was typed, and it is not sidelined. */
  readonly isAbout: boolean;
  /** How many joints of the query's identifiers it lacks. */
  readonly lacking: number;
  /** It may have the phrase as typed, until its text says otherwise. */
  hasTypedPhrase: boolean;
  /** Its place rests on a phrase that has not been seen in its text yet. */
  isUnchecked: boolean;
}

const SIDELINED_FACTOR = 0.15;
/** Two neighbours are too little to say that a page is the one meant. They only raise its score. */
const SHORTEST_PHRASE = 3;
/** Bounds the text that a query without quotes loads in vain, when its pairs are everywhere. */
const MOST_REFUTED = 40;

/** A decision in force stands above the one that it superseded, unless the query names only the old one. */
function withSuccessorsFirst(ranked: Ranked[], { successors }: IndexManifest): Ranked[] {
  const byPage = new Map(ranked.map((one) => [one.page, one]));
  const placed = new Set<Ranked>();
  for (const one of ranked) {
    const later = (successors[one.page] ?? []).flatMap((page) => byPage.get(page) ?? []);
    for (const successor of later) if (successor.named >= one.named) placed.add(successor);
    placed.add(one);
  }
  return [...placed];
}

function byRank(a: Ranked, b: Ranked): number {
  const closeness = (one: Ranked): number => Number(one.hasTypedPhrase || one.isAbout);
  return (
    b.named - a.named || closeness(b) - closeness(a) || a.lacking - b.lacking || b.score - a.score || a.page - b.page
  );
}

/** Gives how many of the joints a page lacks. One that it has only a completion of counts as half. */
async function loadJoints(index: IndexFiles, joints: string[]): Promise<(page: number) => number> {
  const loading = joints.map(async (joint) => {
    const terms = await completionsOf(index, joint);
    return [pagesOf(terms.get(joint) ?? ""), pagesOf(...terms.values())];
  });
  const lists = (await Promise.all(loading)).flat();
  return (page) => lists.filter((pages) => !pages.has(page)).length / 2;
}

/** All that can be said without the pages' text. */
async function estimate(index: IndexFiles, query: Query, candidates: Candidate[]): Promise<Ranked[]> {
  const [lackingOn, typedShare, ...quotedShares] = await Promise.all([
    loadJoints(index, query.joints),
    loadPairs(index, query.asTyped),
    ...query.quoted.map((phrase) => loadPairs(index, phrase)),
  ]);
  const isPhrase = query.asTyped.length >= SHORTEST_PHRASE;
  const sidelined = new Set(index.manifest.sidelined);
  return candidates.flatMap(({ page, score, isInTitle, named }) => {
    if (named === NAMED.not && quotedShares.some((share) => share(page) < 1)) return [];
    const share = typedShare(page);
    const hasTypedPhrase = isPhrase && share === 1;
    const isUnchecked = named === NAMED.not && (hasTypedPhrase || query.quoted.length > 0);
    const factor = (1 + share) * (sidelined.has(page) ? SIDELINED_FACTOR : 1);
    const lacking = lackingOn(page);
    const isAbout = isInTitle && lacking === 0 && !query.isQuestion && !sidelined.has(page);
    return { page, score: score * factor, named, isAbout, lacking, hasTypedPhrase, isUnchecked };
  });
}

const needsCheck = ({ isUnchecked }: Ranked): boolean => isUnchecked;

export async function rank(index: IndexFiles, query: Query, candidates: Candidate[], limit: number, read: TokenReader) {
  const remaining = new Set(candidates.length > 0 ? await estimate(index, query, candidates) : []);
  let refuted = 0;

  async function check(one: Ranked): Promise<void> {
    const page = await index.page(one.page);
    one.isUnchecked = false;
    if (!query.quoted.every((phrase) => hasPhrase(page, phrase, read))) remaining.delete(one);
    if (one.hasTypedPhrase && !hasPhrase(page, query.asTyped, read)) {
      one.hasTypedPhrase = false;
      refuted++;
    }
  }

  for (;;) {
    const ranked = withSuccessorsFirst([...remaining].sort(byRank), index.manifest);
    const givesUp = query.quoted.length === 0 && refuted >= MOST_REFUTED;
    if (givesUp || !ranked.slice(0, limit).some(needsCheck)) return ranked;
    // A full batch even for the last place, as each round waits for the network.
    await Promise.all(ranked.filter(needsCheck).slice(0, limit).map(check));
  }
}
