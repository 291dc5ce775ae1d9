// Finds the pages that each word, pair and filter of a query stands for.
import { addPosting, type Dictionary, type Postings, union } from "./dictionary.js";
import { BODY_MASK } from "./format.js";
import type { QueryWord } from "./parse-query.js";
import { corrections } from "./spelling.js";

const ONCE_IN_BODY = 1;

export interface TermMatch {
  exact: Postings;
  /** Pages with a completion, all the parts of a camel-case word, or a correction. */
  near: Postings;
}

export interface WordMatch extends TermMatch, QueryWord {
  corrections: string[];
}

export async function matchTerm(dictionary: Dictionary, term: string): Promise<TermMatch> {
  const [exact, near] = await Promise.all([dictionary.exact(term), dictionary.completions(term)]);
  return { exact, near };
}

async function matchPart(dictionary: Dictionary, part: string): Promise<Postings> {
  const { exact, near } = await matchTerm(dictionary, part);
  return union([exact, near]);
}

export async function matchWord(dictionary: Dictionary, word: QueryWord): Promise<WordMatch> {
  const [{ exact, near }, parts] = await Promise.all([
    matchTerm(dictionary, word.term),
    Promise.all(word.parts.map((part) => matchPart(dictionary, part))),
  ]);
  for (const page of parts[0]?.keys() ?? []) {
    const weights = parts.map((part) => part.get(page) ?? 0);
    if (weights.includes(0)) continue;
    const sharedFields = weights.reduce((all, weight) => all & weight, ~BODY_MASK);
    addPosting(near, page, sharedFields | ONCE_IN_BODY);
  }
  return { ...word, exact, near, corrections: [] };
}

export async function withCorrections(dictionary: Dictionary, match: WordMatch): Promise<WordMatch> {
  const terms = await corrections(dictionary, match.term);
  const lists = await Promise.all(terms.map((term) => dictionary.exact(term)));
  return { ...match, near: union([match.near, ...lists]), corrections: terms };
}

/** A value that no page has counts as a prefix, so that results do not vanish while it is being typed. */
export async function matchFilter(dictionary: Dictionary, keys: string[]): Promise<TermMatch> {
  const matches = await Promise.all(keys.map((key) => matchTerm(dictionary, key)));
  const lists = matches.map(({ exact, near }) => (exact.size > 0 ? exact : near));
  return { exact: union(lists), near: new Map() };
}

export function pagesInAll([first, ...others]: TermMatch[]): Set<number> {
  const pages = first ? [...first.exact.keys(), ...first.near.keys()] : [];
  return new Set(pages.filter((page) => others.every(({ exact, near }) => exact.has(page) || near.has(page))));
}
