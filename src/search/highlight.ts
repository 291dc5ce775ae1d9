// Finds where a query's words and pairs occur in stored text.
import { remember } from "../model/plain-data.js";
import type { WordMatch } from "./matches.js";
import { forEachRun } from "./runs.js";
import { plainTerm, type Token, tokenize } from "./tokens.js";

export type TextRange = [start: number, end: number];

export interface TermOccurrence {
  start: number;
  end: number;
  /** Which of the query's words or pairs this is. */
  source: string;
  /** How much of a match it is. A completion is worth half of the whole term. */
  worth: number;
}

export type Finder = (text: string) => TermOccurrence[];

const PAIR_WORTH = 4;
const WORD_WORTH = 2;
/** For a part of a camel-case word, or a correction. */
const NEAR_WORTH = 1;

interface Wanted extends Pick<TermOccurrence, "source" | "worth"> {
  term: string;
  isPair: boolean;
}

function wantedTerms(words: WordMatch[], pairs: string[]): Wanted[] {
  const wanted: Wanted[] = [];
  for (const { term: source, parts, corrections } of words) {
    wanted.push({ term: source, source, worth: WORD_WORTH, isPair: false });
    for (const term of [...parts, ...corrections]) wanted.push({ term, source, worth: NEAR_WORTH, isPair: false });
  }
  for (const term of pairs) wanted.push({ term, source: term, worth: PAIR_WORTH, isPair: true });
  return wanted;
}

/** The token starts with the wanted term. */
function occurrenceIn(token: Token, { term, source, worth }: Wanted): TermOccurrence {
  const { start, end } = token;
  if (token.term === term) return { start, end, source, worth };
  // A gram's first character is a whole match, and only that character is marked.
  if (token.kind === "gram") return { start, end: start + term.length, source, worth };
  return { start, end, source, worth: worth / 2 };
}

function findInRun(run: string, wanted: Wanted[]): TermOccurrence[] {
  const plain = plainTerm(run);
  const tokens: Token[] = plain ? [{ term: plain, start: 0, end: run.length, kind: "word" }] : tokenize(run);
  const found: TermOccurrence[] = [];
  for (const token of tokens) {
    for (const one of wanted) {
      const isSameKind = one.isPair ? token.kind === "pair" : token.kind !== "pair";
      if (isSameKind && token.term.startsWith(one.term)) found.push(occurrenceIn(token, one));
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

export function createFinder(words: WordMatch[], pairs: string[]): Finder {
  const wanted = wantedTerms(words, pairs);
  const inRun = remember((run) => findInRun(run, wanted));
  return (text) => {
    const found: TermOccurrence[] = [];
    if (wanted.length === 0) return found;
    forEachRun(text, (_, start, end) => {
      const occurrences = inRun(text.slice(start, end));
      for (const one of occurrences) found.push({ ...one, start: start + one.start, end: start + one.end });
    });
    return found;
  };
}

/** How much of the query the occurrences cover; repeats add nothing. */
export function coverage(occurrences: TermOccurrence[]): number {
  const best = new Map<string, number>();
  for (const { source, worth } of occurrences) best.set(source, Math.max(worth, best.get(source) ?? 0));
  return [...best.values()].reduce((sum, worth) => sum + worth, 0);
}

/** Sorted ranges that neither overlap nor touch. */
export function rangesOf(occurrences: TermOccurrence[]): TextRange[] {
  const ranges: TextRange[] = [];
  for (const { start, end } of occurrences) {
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  return ranges;
}
