// Finds where a query's words and pairs occur in stored text.
import type { WordMatch } from "./matches.js";
import { forEachRun } from "./runs.js";
import { plainTerm, type Token, tokenize } from "./tokens.js";

export type Range = [start: number, end: number];

export interface TermOccurrence {
  start: number;
  end: number;
  /** Which of the query's words or pairs this is. */
  source: string;
  worth: number;
}

export type Finder = (text: string) => TermOccurrence[];

const PAIR_WORTH = 4;

export function createFinder(words: WordMatch[], pairs: string[]): Finder {
  const wanted = [
    ...words.flatMap(({ term, parts, corrections }) => [
      { term, source: term, worth: 2 },
      ...[...parts, ...corrections].map((other) => ({ term: other, source: term, worth: 1 })),
    ]),
    ...pairs.map((term) => ({ term, source: term, worth: PAIR_WORTH })),
  ];

  function inRun(run: string): TermOccurrence[] {
    const plain = plainTerm(run);
    const tokens: Token[] = plain ? [{ term: plain, start: 0, end: run.length, kind: "word" }] : tokenize(run);
    const found: TermOccurrence[] = [];
    for (const token of tokens) {
      for (const { term, source, worth } of wanted) {
        if (!token.term.startsWith(term) || (token.kind === "pair") !== (worth === PAIR_WORTH)) continue;
        const isGram = token.kind === "gram";
        const end = isGram && token.term !== term ? token.start + term.length : token.end;
        found.push({ start: token.start, end, source, worth: isGram || token.term === term ? worth : worth / 2 });
      }
    }
    return found.sort((a, b) => a.start - b.start);
  }

  const known = new Map<string, TermOccurrence[]>();
  return (text) => {
    const found: TermOccurrence[] = [];
    if (wanted.length === 0) return found;
    forEachRun(text, (_, start, end) => {
      const run = text.slice(start, end);
      const occurrences = known.get(run) ?? inRun(run);
      known.set(run, occurrences);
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
export function rangesOf(occurrences: TermOccurrence[]): Range[] {
  const ranges: Range[] = [];
  for (const { start, end } of occurrences) {
    const last = ranges.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else ranges.push([start, end]);
  }
  return ranges;
}
