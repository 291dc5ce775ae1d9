// Answers queries from the data files, wherever `load` gets them: the browser, the terminal or a test.
import { type Dictionary, type Load, openDictionary, type Postings } from "./dictionary.js";
import { type Chunk, chunkPath, IN_KEYWORDS, type IndexManifest, MANIFEST_PATH, rangeOf } from "./format.js";
import { createFinder } from "./highlight.js";
import { describeHit, type Hit } from "./hit.js";
import { exactKey } from "./keys.js";
import {
  matchFilter,
  matchTerm,
  matchWord,
  pagesInAll,
  type TermMatch,
  type WordMatch,
  withCorrections,
} from "./matches.js";
import { parseQuery, type Query } from "./parse-query.js";
import { scorePages } from "./score.js";

export type { Load } from "./dictionary.js";
export type { TextRange } from "./highlight.js";
export type { Hit } from "./hit.js";

interface SearchResult {
  total: number;
  hits: Hit[];
}

export interface Searcher {
  search(query: string, limit: number): Promise<SearchResult>;
}

export function createSearcher(load: Load): Searcher {
  let site: { manifest: IndexManifest; dictionary: Dictionary } | undefined;

  async function search(typed: string, limit: number): Promise<SearchResult> {
    if (!typed.trim()) return { total: 0, hits: [] };
    const manifest = site?.manifest ?? (await load<IndexManifest>(MANIFEST_PATH));
    site ??= { manifest, dictionary: openDictionary(load, manifest) };
    const query = parseQuery(typed);
    const { pages, words, pairs, names } = await findPages(site.dictionary, typed, query);

    const scores = scorePages(manifest.lengths, words, pages);
    const ranked = [...pages].map((page) => ({
      page,
      name: nameRank(names, page),
      pairs: pairRank(pairs, page),
      score: scores.get(page) ?? 0,
    }));
    ranked.sort((a, b) => b.name - a.name || b.pairs - a.pairs || b.score - a.score || a.page - b.page);

    const find = createFinder(words, query.pairs);
    const chunks = new Map<number, Promise<Chunk>>();
    const hits = ranked.slice(0, Math.max(0, limit)).map(async ({ page, name }) => {
      const number = rangeOf(manifest.chunks, page);
      const chunk = chunks.get(number) ?? load<Chunk>(chunkPath(number));
      chunks.set(number, chunk);
      const entries = await chunk;
      const firstPage = manifest.chunks[number] as number;
      const entry = entries[page - firstPage];
      if (!entry) throw new Error("The search index has changed since it was opened.");
      const [url, stored] = entry;
      return describeHit(url, stored, find, name > 0);
    });
    return { total: ranked.length, hits: await Promise.all(hits) };
  }

  return { search };
}

async function findPages(dictionary: Dictionary, typed: string, query: Query) {
  const [asTyped, pairs, filters, namedInFull, namedByText] = await Promise.all([
    Promise.all(query.words.map((word) => matchWord(dictionary, word))),
    Promise.all(query.pairs.map((pair) => matchTerm(dictionary, pair))),
    Promise.all(query.filters.map((keys) => matchFilter(dictionary, keys))),
    dictionary.exact(exactKey(typed)),
    dictionary.exact(exactKey(query.text)),
  ]);
  // A title may look like a filter, or have no words at all.
  const names = namedInFull;
  for (const [page, weight] of namedByText) {
    if (filters.every(({ exact }) => exact.has(page))) names.set(page, weight);
  }

  let words = asTyped;
  let pages = pagesInAll([...words, ...filters]);
  // Correct the words that the site lacks; only if that finds nothing, doubt the others as well.
  const unknownWords = asTyped.filter((word) => !isOnSite(word));
  const knownWords = asTyped.filter(isOnSite);
  for (const doubted of [unknownWords, knownWords]) {
    if (pages.size > 0 || names.size > 0) break;
    words = await Promise.all(words.map((word) => (doubted.includes(word) ? withCorrections(dictionary, word) : word)));
    pages = pagesInAll([...words, ...filters]);
  }
  for (const page of names.keys()) pages.add(page);
  return { pages, words, pairs, names };
}

const isOnSite = ({ exact, near }: WordMatch): boolean => exact.size > 0 || near.size > 0;

/** An exact id comes before an exact title, and that before all else. */
function nameRank(names: Postings, page: number): number {
  const weight = names.get(page) ?? 0;
  if (weight & IN_KEYWORDS) return 2;
  return weight > 0 ? 1 : 0;
}

/** A pair that the page has as typed counts twice as much as one that it has a completion of. */
function pairRank(pairs: TermMatch[], page: number): number {
  let rank = 0;
  for (const { exact, near } of pairs) {
    if (exact.has(page)) rank += 2;
    else if (near.has(page)) rank += 1;
  }
  return rank;
}
