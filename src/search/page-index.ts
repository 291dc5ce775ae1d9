// One page's share of the search index, in a flat form that is cheap to cache and to pass between threads.
import { IN_HEADING, IN_KEYWORDS, type StoredSection } from "./format.js";
import { type Counts, countText, IN_BODY, takeCounts, takePairs } from "./term-counter.js";

interface SearchInput {
  keywords: string[];
  sections: { anchor: string; heading: string; text: string }[];
}

/** It has no title or status, since those are known only once the whole repository is. */
export interface PageIndex extends Counts {
  /** The filter of its word pairs. */
  pairs: string;
  /** The length of its body in words. */
  length: number;
  /** Each `StoredSection`, as JSON. */
  stored: string;
}

export function indexPage({ keywords, sections }: SearchInput): PageIndex {
  countText(keywords.join(" "), IN_KEYWORDS);
  let length = 0;
  for (const { heading, text } of sections) {
    countText(heading, IN_HEADING);
    length += countText(text, IN_BODY);
  }
  const pairs = takePairs();
  const { terms, weights } = takeCounts();
  const stored = sections.map(({ anchor, heading, text }): StoredSection => [anchor, heading, text]);
  return { terms, weights, pairs, length, stored: JSON.stringify(stored) };
}
