// One page's share of the search index, as bytes, which are cheap to cache and free to pass between threads.
import { joinBytes } from "../model/shared-bytes.js";
import { IN_HEADING, IN_KEYWORDS, type StoredSection } from "./format.js";
import { pairFilter } from "./pair-filters.js";
import { type Counts, countsSoFar, countText, IN_BODY, pairsSoFar, startPage } from "./term-counter.js";

interface SearchInput {
  keywords: string[];
  sections: { anchor: string; heading: string; text: string }[];
}

/** It has no title or status, since those are known only once the whole repository is. */
export interface PageIndex {
  counts: Counts;
  /** The filter of its word pairs. */
  pairs: Uint8Array;
  /** The length of its body in words. */
  length: number;
  /** Each `StoredSection`, as JSON. */
  stored: Uint8Array;
}

export function indexPage({ keywords, sections }: SearchInput): PageIndex {
  startPage();
  countText(keywords.join(" "), IN_KEYWORDS);
  let length = 0;
  for (const { heading, text } of sections) {
    countText(heading, IN_HEADING);
    length += countText(text, IN_BODY);
  }
  const stored = sections.map(({ anchor, heading, text }): StoredSection => [anchor, heading, text]);
  return {
    counts: countsSoFar(),
    pairs: pairFilter(pairsSoFar()),
    length,
    stored: joinBytes([JSON.stringify(stored)]),
  };
}
