// Reads what the user typed into words, identifier pairs and filters.
import { type FilterName, filterKey } from "./keys.js";
import { forEachRun } from "./runs.js";
import { tokenize } from "./tokens.js";

export interface QueryWord {
  term: string;
  /** The parts of a camel-case word, such as `get` and `user`. A page that has them all matches too. */
  parts: string[];
}

export interface Query {
  /** The query without its filters. */
  text: string;
  words: QueryWord[];
  pairs: string[];
  /** A page must have one key of each group. */
  filters: string[][];
}

const FILTER = /(?<!\S)(type|status):(?:["“]([^"”]*)["”]?|'([^']*)'?|(\S*))/gi;
const MOST_TERMS = 24;

function takeFilters(typed: string): Pick<Query, "text" | "filters"> {
  const filters: Record<FilterName, string[]> = { type: [], status: [] };
  const text = typed.replace(FILTER, (_, label: string, double?: string, single?: string, bare?: string) => {
    const name = label.toLowerCase() as FilterName;
    const value = (double ?? single ?? bare ?? "").trim();
    if (value) filters[name].push(filterKey(name, value));
    return " ";
  });
  return { text, filters: Object.values(filters).filter((keys) => keys.length > 0) };
}

export function parseQuery(typed: string): Query {
  const { text, filters } = takeFilters(typed);
  const words = new Map<string, QueryWord>();
  const pairs = new Set<string>();
  forEachRun(text, (_, start, end) => {
    let word: QueryWord | undefined;
    let coveredTo = 0;
    for (const token of tokenize(text.slice(start, end))) {
      if (token.kind === "pair") pairs.add(token.term);
      else if (token.kind === "part") word?.parts.push(token.term);
      // The last gram of a run is a lone character that the gram before it already covers.
      else if (token.end !== coveredTo) {
        word = { term: token.term, parts: [] };
        words.set(token.term, word);
        coveredTo = token.end;
      }
    }
  });
  return {
    text: text.trim(),
    words: [...words.values()].slice(0, MOST_TERMS),
    pairs: [...pairs].slice(0, MOST_TERMS),
    filters,
  };
}
