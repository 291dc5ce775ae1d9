// Reads what the user typed into words, phrases and filters.
import { type FilterName, filterKey } from "./keys.js";
import { forEachRun } from "./runs.js";
import { isUnspaced, type Token, tokenize } from "./tokens.js";

export interface QueryWord {
  term: string;
  /** The parts of a camel-case word, such as `get` and `user`. A page that has them all matches too. */
  parts: string[];
  /** It stands for itself alone, as in quotes: no other form, completion or correction counts. */
  isExact: boolean;
  /** It may be the start of a longer word. */
  isPrefix: boolean;
}

/** Words in their order. */
export type Phrase = readonly string[];

export interface Query {
  /** The query without its filters. */
  text: string;
  words: QueryWord[];
  /** Of identifiers, such as `task-07`. A page that has them ranks above one that has the words apart. */
  joints: string[];
  /** A page must have each of these. */
  quoted: Phrase[];
  /** All the words of a query with no quotes. A page that has them in this order ranks higher. */
  asTyped: Phrase;
  /** A page must have one key of each group. */
  filters: string[][];
}

const FILTER = /(?<!\S)(type|status):(?:["“]([^"”]*)["”]?|'([^']*)'?|(\S*))/gi;
/** A quote that is not closed yet is only punctuation. */
const QUOTED = /["“„«「]([^"“”„«»「」]*)["“”»」]/g;
const MOST_WORDS = 32;
/** A shorter word, such as `a` or `in`, is completed only while it is being typed. */
const SHORTEST_PREFIX = 3;

function takeFilters(typed: string): Pick<Query, "text" | "filters"> {
  const filters: Record<FilterName, string[]> = { type: [], status: [] };
  const text = typed.replace(FILTER, (_, label: string, double?: string, single?: string, bare?: string) => {
    const name = label.toLowerCase() as FilterName;
    const value = (double ?? single ?? bare ?? "").trim();
    if (value) filters[name].push(filterKey(name, value));
    return " ";
  });
  return { text: text.trim(), filters: Object.values(filters).filter((keys) => keys.length > 0) };
}

const isWithin = (inner: Token, outer: Token): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** A gram says more than its two characters, and stands in for them. */
function wordsOfRun(tokens: Token[], isQuoted: boolean): QueryWord[] {
  const ofKind = (kind: Token["kind"]): Token[] => tokens.filter((token) => token.kind === kind);
  const grams = ofKind("gram");
  const words = ofKind("word").filter((word) => !grams.some((gram) => isWithin(word, gram)));
  return [...grams, ...words].map((word) => {
    const isExact = isQuoted || isUnspaced(word.term);
    const parts = isExact ? [] : ofKind("part").filter((part) => isWithin(part, word));
    const isPrefix = !isExact && word.term.length >= SHORTEST_PREFIX;
    return { term: word.term, parts: parts.map(({ term }) => term), isExact, isPrefix };
  });
}

function readText(text: string, isQuoted: boolean): { words: QueryWord[]; joints: string[]; phrase: Phrase } {
  const runs: Token[][] = [];
  forEachRun(text, (_, start, end) => runs.push(tokenize(text.slice(start, end)).slice(0, 3 * MOST_WORDS)));
  const termsOf = (wanted: Token["kind"]): string[] =>
    runs
      .flat()
      .flatMap(({ kind, term }) => (kind === wanted ? term : []))
      .slice(0, MOST_WORDS);
  const words = runs.flatMap((tokens) => wordsOfRun(tokens, isQuoted));
  return { words, joints: termsOf("joint"), phrase: termsOf("word") };
}

export function parseQuery(typed: string): Query {
  const { text, filters } = takeFilters(typed);
  const quotes = [...text.matchAll(QUOTED)].map(([, inside = ""]) => readText(inside, true));
  const loose = readText(text.replace(QUOTED, " "), false);
  const last = loose.words.at(-1);
  if (last) last.isPrefix = !last.isExact;
  const words = [...loose.words, ...quotes.flatMap((quote) => quote.words)];
  return {
    text,
    words: [...new Map(words.map((word) => [word.term, word])).values()].slice(0, MOST_WORDS),
    joints: loose.joints,
    quoted: quotes.map(({ phrase }) => phrase).filter((phrase) => phrase.length > 1),
    asTyped: quotes.length === 0 && loose.phrase.length > 1 ? loose.phrase : [],
    filters,
  };
}
