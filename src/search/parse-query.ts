// Reads what the user typed into words, phrases and filters.
import { type FilterName, filterKey } from "./keys.js";
import { isQuestion, withoutFillers } from "./questions.js";
import { forEachRunOf } from "./runs.js";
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
  /** A page must have each of these. */
  words: QueryWord[];
  /** Then `words` holds only its subject. */
  isQuestion: boolean;
  /** Of identifiers, such as `task-07`. A page that has them ranks above one that has the words apart. */
  joints: string[];
  /** A page must have each of these. */
  quoted: Phrase[];
  /** All the words, unless all are in quotes. A page that has them in this order ranks higher. */
  asTyped: Phrase;
  /** A page must have one key of each group. */
  filters: string[][];
}

const FILTER = /(?<!\S)(type|status):(?:["“]([^"”]*)["”]?|'([^']*)'?|(\S*))/gi;
/** A quote that is not closed yet is only punctuation. */
const QUOTED = /["“„«「]([^"“”„«»「」]*)["“”»」]/g;
const MOST_WORDS = 32;
/** A word may bring a part and a joint with it. */
const MOST_TOKENS_PER_RUN = 3 * MOST_WORDS;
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

const ofKind = (tokens: Token[], kind: Token["kind"]): Token[] => tokens.filter((token) => token.kind === kind);
const termsIn = (tokens: Token[]): string[] => tokens.map(({ term }) => term);
const isWithin = (inner: Token, outer: Token): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** A gram says more than its two characters, and stands in for them. */
function wordsOfRun(tokens: Token[], isQuoted: boolean): QueryWord[] {
  const grams = ofKind(tokens, "gram");
  const words = ofKind(tokens, "word").filter((word) => !grams.some((gram) => isWithin(word, gram)));
  return [...grams, ...words].map((word) => {
    const isExact = isQuoted || isUnspaced(word.term);
    const parts = isExact ? [] : ofKind(tokens, "part").filter((part) => isWithin(part, word));
    const isPrefix = !isExact && word.term.length >= SHORTEST_PREFIX;
    return { term: word.term, parts: termsIn(parts), isExact, isPrefix };
  });
}

function readText(text: string, isQuoted: boolean): { words: QueryWord[]; joints: string[]; phrase: Phrase } {
  const runs: Token[][] = [];
  forEachRunOf(text, (run) => runs.push(tokenize(run).slice(0, MOST_TOKENS_PER_RUN)));
  const termsOf = (kind: Token["kind"]): string[] => termsIn(ofKind(runs.flat(), kind)).slice(0, MOST_WORDS);
  const words = runs.flatMap((tokens) => wordsOfRun(tokens, isQuoted));
  return { words, joints: termsOf("joint"), phrase: termsOf("word") };
}

export function parseQuery(typed: string): Query {
  const { text, filters } = takeFilters(typed);
  const quotes = [...text.matchAll(QUOTED)].map(([, inside = ""]) => readText(inside, true));
  const loose = readText(text.replace(QUOTED, " "), false);
  const all = readText(text, false);
  const last = loose.words.at(-1);
  if (last) last.isPrefix = !last.isExact;
  const looseWords = isQuestion(text) ? withoutFillers(loose.words) : loose.words;
  const words = [...looseWords, ...quotes.flatMap((quote) => quote.words)];
  return {
    text,
    words: [...new Map(words.map((word) => [word.term, word])).values()].slice(0, MOST_WORDS),
    isQuestion: isQuestion(text),
    joints: loose.joints,
    quoted: quotes.map(({ phrase }) => phrase).filter((phrase) => phrase.length > 1),
    asTyped: loose.words.length > 0 && all.phrase.length > 1 ? all.phrase : [],
    filters,
  };
}
