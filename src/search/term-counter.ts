// Counts a page's terms. What each run means is remembered across pages; results never depend on that memory.
import { BODY_COUNTS, BODY_MASK, digitCode, textOfCodes } from "./format.js";
import { forEachRun } from "./runs.js";
import { createTable, intern, withRoom } from "./string-table.js";
import { plainTerm, tokenize } from "./tokens.js";

/** A tally holds the field flags in its low bits and the count in the body above them. */
const COUNT_SHIFT = 6;
export const IN_BODY = 1 << COUNT_SHIFT;
const FLAGS_MASK = IN_BODY - 1;

const MOST_REMEMBERED = 1 << 22;
/** For each small count, its index in BODY_COUNTS. Larger counts have the last index. */
const BODY_LEVELS = Uint8Array.from({ length: 32 }, (_, count) => BODY_COUNTS.findLastIndex((low) => low <= count));

// Remembered across pages.
let runs = createTable();
/** For each run, its term's number, or the bitwise complement of a position in `termLists`. */
let meanings: number[] = [];
let termLists: number[][] = [];
let terms: string[] = [];
let termNumbers = new Map<string, number>();

// Of the page that is being counted.
let tallies: Int32Array = new Int32Array(1 << 12);
/** The terms whose tally is not 0. */
let seen: number[] = [];
let field = 0;
let runCount = 0;

/** Counts the text's terms in a field, and returns its length in words. */
export function countText(text: string, inField: number): number {
  field = inField;
  runCount = 0;
  forEachRun(text, countRun);
  return runCount;
}

export function countKey(key: string, inField: number): void {
  field = inField;
  tally(numberOf(key));
}

/** Ends the page: its terms in order of first use, joined by spaces, and a weight digit for each. */
export function takeCounts(): { terms: string; weights: string } {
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
  if (runs.codeCount + terms.length > MOST_REMEMBERED) forget();
  return { terms: names.join(" "), weights: textOfCodes(weights) };
}

function countRun(text: string, start: number, end: number, hash: number): void {
  const run = intern(runs, text, start, end, hash);
  if (run === meanings.length) meanings.push(meaningOf(runs.strings[run] as string));
  const meaning = meanings[run] as number;
  runCount++;
  if (meaning >= 0) tally(meaning);
  else for (const term of termLists[~meaning] as number[]) tally(term);
}

function tally(term: number): void {
  const total = tallies[term] as number;
  if (total === 0) seen.push(term);
  tallies[term] = field === IN_BODY ? total + IN_BODY : total | field;
}

function meaningOf(run: string): number {
  const plain = plainTerm(run);
  if (plain) return numberOf(plain);
  const position = termLists.length;
  termLists.push(tokenize(run).map((token) => numberOf(token.term)));
  return ~position;
}

function numberOf(term: string): number {
  let number = termNumbers.get(term);
  if (number === undefined) {
    number = terms.length;
    terms.push(term);
    termNumbers.set(term, number);
    tallies = withRoom(tallies, terms.length);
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
