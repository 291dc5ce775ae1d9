// Finds where a query's words and phrases occur in stored text.
import type { Query } from "./parse-query.js";
import { placesOf, type TextRange, type TokenReader } from "./phrases.js";
import type { WordTerms } from "./word-terms.js";

export interface TermOccurrence {
  start: number;
  end: number;
  /** Which of the query's words or phrases this is. */
  source: string;
  /** How much of a match it is. */
  worth: number;
}

export type Finder = (text: string) => TermOccurrence[];

/** For each word of a phrase. */
const PHRASE_WORTH = 5;
const JOINT_WORTH = 4;
const FORM_WORTH = 2;
/** For a completion, a part of a camel-case word, or a correction. */
const NEAR_WORTH = 1;

type Wanted = Pick<TermOccurrence, "source" | "worth">;

function wantedTerms(words: WordTerms[], joints: string[]): Map<string, Wanted> {
  const wanted = new Map<string, Wanted>();
  function add(terms: Iterable<string>, source: string, worth: number): void {
    for (const term of terms) if (worth > (wanted.get(term)?.worth ?? 0)) wanted.set(term, { source, worth });
  }
  for (const { term, forms, related, corrections } of words) {
    add(forms.keys(), term, FORM_WORTH);
    add([...related.keys(), ...corrections.keys()], term, NEAR_WORTH);
  }
  for (const joint of joints) add([joint], joint, JOINT_WORTH);
  return wanted;
}

/** In a text that has a phrase, its words are not marked where they stand alone. */
export function createFinder({ joints, asTyped, quoted }: Query, words: WordTerms[], read: TokenReader): Finder {
  const wanted = wantedTerms(words, joints);
  return (text) => {
    const tokens = read(text);
    const found: TermOccurrence[] = [];
    const inPhrases = new Set<string>();
    for (const phrase of [asTyped, ...quoted]) {
      const places = placesOf(phrase, tokens);
      const source = phrase.join(" ");
      for (const [start, end] of places) {
        found.push({ start, end, source, worth: PHRASE_WORTH * phrase.length });
        for (const word of phrase) found.push({ start, end, source: word, worth: FORM_WORTH });
      }
      if (places.length > 0) for (const word of phrase) inPhrases.add(word);
    }
    for (const { term, start, end } of tokens) {
      const match = wanted.get(term);
      if (match && !inPhrases.has(match.source)) found.push({ start, end, source: match.source, worth: match.worth });
    }
    return found.sort((a, b) => a.start - b.start);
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
