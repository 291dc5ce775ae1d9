// Has MiniSearch match and score the pages.
import MiniSearch, { type Query as EngineQuery } from "minisearch";
import type { IndexManifest } from "./format.js";
import { forEachPosting, type Terms } from "./index-files.js";
import { loadEngine, stemTerm } from "./load-engine.js";
import type { WordTerms } from "./word-terms.js";

export interface Match {
  readonly page: number;
  readonly score: number;
  /** Its title has every word, in some form. */
  readonly isInTitle: boolean;
}

/** What a match adds, where any form of the word adds 1. A completion adds about half of what the word as typed does. */
const AS_TYPED_BOOST = 0.3;
const GUESS_BOOST = 0.4;
const COMPLETION_WEIGHT = 0.5;

/** For each page, the term with that start that it has most prominently: in its title, else in a heading, and so on. */
function bestCompletions(prefix: string, terms: Terms): Map<number, { term: string; weight: number }> {
  const best = new Map<number, { term: string; weight: number }>();
  for (const [term, postings] of terms) {
    if (!term.startsWith(prefix)) continue;
    forEachPosting(postings, (page, weight) => {
      if (weight > (best.get(page)?.weight ?? 0)) best.set(page, { term, weight });
    });
  }
  return best;
}

/** MiniSearch would add up all of a page's completions, so that the longest page wins. Only its best one counts. */
function withCompletions(typed: string, { related, isPrefix }: WordTerms, boost: number): EngineQuery {
  const best = bestCompletions(typed, related);
  const counts = (page: number, term: string): boolean => term === typed || term === best.get(page)?.term;
  return { queries: [typed], prefix: isPrefix, boostDocument: (page, term) => (counts(page, term) ? boost : 0) };
}

function queryOf(word: WordTerms): EngineQuery {
  const { term, parts, corrections } = word;
  return {
    combineWith: "OR",
    queries: [
      stemTerm(word),
      withCompletions(term, word, AS_TYPED_BOOST),
      { queries: parts.map((part) => withCompletions(part, word, GUESS_BOOST)), combineWith: "AND" },
      { queries: [...corrections.keys()], boostTerm: () => GUESS_BOOST },
    ],
  };
}

/** The pages that have every word. With no words, that is all of them. */
export function matchPages(manifest: IndexManifest, words: WordTerms[]): Match[] {
  const engine = loadEngine(manifest, words);
  const query: EngineQuery =
    words.length > 0 ? { combineWith: "AND", queries: words.map(queryOf) } : MiniSearch.wildcard;
  const results = engine.search(query, { weights: { prefix: COMPLETION_WEIGHT, fuzzy: 0 } });
  const inTitle = new Set(engine.search(query, { fields: ["title"] }).map(({ id }) => id));
  // MiniSearch multiplies a score by the number of terms that matched, which here are only ways to match the same words.
  return results.map(({ id, score, queryTerms }) => ({
    page: id,
    score: score / (queryTerms.length || 1),
    isInTitle: inTitle.has(id),
  }));
}
