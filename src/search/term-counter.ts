// Counts a page's terms, and notes which words follow each other.
// What each run means is remembered across pages; results never depend on that memory.
import { BODY_COUNTS, BODY_MASK, digitCode, textOfCodes } from "./format.js";
import { pairFilter, pairHash } from "./pairs.js";
import { forEachRun } from "./runs.js";
import { createTable, hashOf, intern, withRoom } from "./string-table.js";
import { joinUnspaced, tokenize } from "./tokens.js";

/** A tally holds the field flags in its low bits and the count in the body above them. */
const COUNT_SHIFT = 6;
export const IN_BODY = 1 << COUNT_SHIFT;
const FLAGS_MASK = IN_BODY - 1;

const MOST_REMEMBERED = 1 << 22;
/** For each small count, its index in BODY_COUNTS. Larger counts have the last index. */
const BODY_LEVELS = Uint8Array.from({ length: 32 }, (_, count) => BODY_COUNTS.findLastIndex((low) => low <= count));

/** The terms of a run that is more than one plain word. */
interface TermList {
  readonly words: number[];
  readonly others: number[];
}

export interface Counts {
  /** The distinct terms in order of first use, joined by spaces. */
  terms: string;
  /** One digit a term. */
  weights: string;
}

// Remembered across pages.
let runs = createTable();
/** For each run, its term's number, or the bitwise complement of a position in `termLists`. */
let meanings: number[] = [];
let termLists: TermList[] = [];
let terms: string[] = [];
let termHashes: Int32Array = new Int32Array(1 << 12);
let termNumbers = new Map<string, number>();

// Of the page that is being counted.
let tallies: Int32Array = new Int32Array(1 << 12);
/** The terms whose tally is not 0. */
let seen: number[] = [];
let field = 0;
let runCount = 0;
let pairs: Int32Array = new Int32Array(1 << 12);
let pairCount = 0;
/** The term of the word before, or -1 at the start of a text. */
let lastWord = -1;

/** Counts the text's terms in a field, and returns its length in words. */
export function countText(text: string, inField: number): number {
  field = inField;
  runCount = 0;
  lastWord = -1;
  forEachRun(joinUnspaced(text), countRun);
  return runCount;
}

export function countKey(key: string, inField: number): void {
  field = inField;
  tally(numberOf(key));
}

/** The filter of the pairs that have been counted. Take it before the counts. */
export const takePairs = (): string => pairFilter(pairs.subarray(0, pairCount));

/** Ends the page. */
export function takeCounts(): Counts {
  const names = new Array<string>(seen.length);
  const weights = new Uint8Array(seen.length);
  for (let at = 0; at < seen.length; at++) {
    const term = seen[at] as number;
    const total = tallies[term] as number;
    names[at] = terms[term] as string;
    const bodyCount = total >>> COUNT_SHIFT;
    const bodyLevel = bodyCount < BODY_LEVELS.length ? (BODY_LEVELS[bodyCount] as number) : BODY_MASK;
    weights[at] = digitCode((total & FLAGS_MASK) | bodyLevel);
    tallies[term] = 0;
  }
  seen = [];
  pairCount = 0;
  if (runs.codeCount + terms.length > MOST_REMEMBERED) forget();
  return { terms: names.join(" "), weights: textOfCodes(weights) };
}

function countRun(text: string, start: number, end: number, hash: number): void {
  const run = intern(runs, text, start, end, hash);
  if (run === meanings.length) meanings.push(meaningOf(runs.strings[run] as string));
  const meaning = meanings[run] as number;
  runCount++;
  if (meaning >= 0) {
    countWord(meaning);
    return;
  }
  const { words, others } = termLists[~meaning] as TermList;
  for (const term of words) countWord(term);
  for (const term of others) tally(term);
}

function countWord(term: number): void {
  tally(term);
  if (lastWord >= 0) {
    if (pairCount === pairs.length) pairs = withRoom(pairs, pairCount + 1);
    pairs[pairCount++] = pairHash(termHashes[lastWord] as number, termHashes[term] as number);
  }
  lastWord = term;
}

function tally(term: number): void {
  const total = tallies[term] as number;
  if (total === 0) seen.push(term);
  tallies[term] = field === IN_BODY ? total + IN_BODY : total | field;
}

function meaningOf(run: string): number {
  const list: TermList = { words: [], others: [] };
  for (const { term, kind } of tokenize(run)) (kind === "word" ? list.words : list.others).push(numberOf(term));
  if (list.words.length === 1 && list.others.length === 0) return list.words[0] as number;
  termLists.push(list);
  return ~(termLists.length - 1);
}

function numberOf(term: string): number {
  let number = termNumbers.get(term);
  if (number === undefined) {
    number = terms.length;
    terms.push(term);
    termNumbers.set(term, number);
    tallies = withRoom(tallies, terms.length);
    termHashes = withRoom(termHashes, terms.length);
    termHashes[number] = hashOf(term);
  }
  return number;
}

function forget(): void {
  runs = createTable();
  meanings = [];
  termLists = [];
  terms = [];
  termNumbers = new Map();
}
