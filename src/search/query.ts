// Answers queries from the data files, wherever `load` gets them: the browser, the terminal or a test.
import { findCandidates, NAMED } from "./candidates.js";
import { createFinder } from "./highlight.js";
import { describeHit, type Hit } from "./hit.js";
import { type IndexFiles, type Load, openIndex } from "./index-files.js";
import { parseQuery } from "./parse-query.js";
import { createTokenReader } from "./phrases.js";
import { rank } from "./rank.js";

export type { Hit } from "./hit.js";
export type { Load } from "./index-files.js";
export type { TextRange } from "./phrases.js";

export interface SearchResult {
  total: number;
  /** The total includes pages past the limit whose text was not checked for a quoted phrase. */
  isEstimate: boolean;
  hits: Hit[];
}

export type Search = (query: string, limit: number) => Promise<SearchResult>;

async function searchIn(index: IndexFiles, typed: string, limit: number): Promise<SearchResult> {
  const query = parseQuery(typed);
  const read = createTokenReader();
  const { words, candidates } = await findCandidates(index, typed, query);
  const ranked = await rank(index, query, candidates, limit, read);
  const find = createFinder(query, words, read);
  const hits = ranked.slice(0, limit).map(async ({ page, named }) => {
    return describeHit(await index.page(page), find, named !== NAMED.not);
  });
  const isEstimate = query.quoted.length > 0 && ranked.some(({ isUnchecked }) => isUnchecked);
  return { total: ranked.length, isEstimate, hits: await Promise.all(hits) };
}

/** It remembers each load, also one that failed. To try again, create another. */
export function createSearch(load: Load): Search {
  let index: Promise<IndexFiles> | undefined;
  return async (typed, limit) => {
    if (!typed.trim()) return { total: 0, isEstimate: false, hits: [] };
    index ??= openIndex(load);
    return searchIn(await index, typed, limit);
  };
}
