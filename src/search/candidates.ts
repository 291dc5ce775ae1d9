// The pages that a query's words, filters and names lead to.
import { type Match, matchPages } from "./engine.js";
import { IN_KEYWORDS } from "./format.js";
import { type IndexFiles, type PageTest, pagesOf } from "./index-files.js";
import { exactKey, numberKey } from "./keys.js";
import type { Query } from "./parse-query.js";
import { formsOf, isOnSite, loadTerms, type WordTerms, withCorrections } from "./word-terms.js";

/** How surely a query names a page. */
export const NAMED = { not: 0, byNumber: 1, byTitle: 2, byId: 3 } as const;

export interface Candidate extends Match {
  readonly named: number;
}

/** `2394`, `#2394` or `RFC 2394`. */
const NUMBER = /^(?:([a-z]{3})[\s_-]*)?#?(\d{1,6})$/i;

/** A value that no page has counts as a prefix, so that results do not vanish while it is being typed. */
async function pagesWithValue(index: IndexFiles, key: string): Promise<string[]> {
  const exact = await index.value(key);
  return exact ? [exact] : [...(await index.startingWith(key)).values()];
}

async function loadFilters(index: IndexFiles, filters: string[][]): Promise<PageTest> {
  const groups = filters.map(async (keys) => {
    const lists = await Promise.all(keys.map((key) => pagesWithValue(index, key)));
    return pagesOf(...lists.flat());
  });
  const allowed = await Promise.all(groups);
  return (page) => allowed.every((pages) => pages.has(page));
}

/** The pages whose file has the number. They must also have the word before it, if there is one. */
async function numbered(index: IndexFiles, text: string): Promise<number[]> {
  const [, word, digits] = NUMBER.exec(text) ?? [];
  if (!digits) return [];
  const pages = [...pagesOf(await index.value(numberKey(digits))).keys()];
  if (!word) return pages;
  const forms = await formsOf(index, word.toLowerCase());
  const withWord = pagesOf(...forms.values());
  return pages.filter((page) => withWord.has(page));
}

async function namedBy(index: IndexFiles, text: string): Promise<Map<number, number>> {
  const [byNumber, byName] = await Promise.all([numbered(index, text), index.value(exactKey(text))]);
  const named = new Map<number, number>(byNumber.map((page) => [page, NAMED.byNumber]));
  for (const [page, weight] of pagesOf(byName)) named.set(page, weight & IN_KEYWORDS ? NAMED.byId : NAMED.byTitle);
  return named;
}

export async function findCandidates(index: IndexFiles, typed: string, query: Query) {
  const [asTyped, passesFilters, named, namedByText] = await Promise.all([
    Promise.all(query.words.map((word) => loadTerms(index, word))),
    loadFilters(index, query.filters),
    // A title may look like a filter, or have no words at all.
    namedBy(index, typed.trim()),
    namedBy(index, query.text),
  ]);
  for (const [page, how] of namedByText) if (passesFilters(page)) named.set(page, how);

  const isEmpty = asTyped.length === 0 && query.filters.length === 0;
  const match = (words: WordTerms[]): Match[] =>
    isEmpty ? [] : matchPages(index.manifest, words).filter(({ page }) => passesFilters(page));
  let words = asTyped;
  let matches = match(words);
  // Correct the words that the site lacks; only if that finds nothing, doubt the others as well.
  for (const doubted of [asTyped.filter((word) => !isOnSite(word)), asTyped.filter(isOnSite)]) {
    if (matches.length > 0 || named.size > 0 || doubted.length === 0) continue;
    words = await Promise.all(words.map((word) => (doubted.includes(word) ? withCorrections(index, word) : word)));
    matches = match(words);
  }

  const candidates = new Map<number, Candidate>();
  for (const [page, how] of named) candidates.set(page, { page, score: 0, isInTitle: true, named: how });
  for (const { page, score, isInTitle } of matches) {
    candidates.set(page, { page, score, isInTitle, named: named.get(page) ?? NAMED.not });
  }
  return { words, candidates: [...candidates.values()] };
}
