// Counts a page's terms, and notes which words follow each other. It works on UTF-8, and makes a string only of a run
// that is new. What each run means is remembered across pages; results never depend on that memory.
import { sharedBytes } from "../model/shared-bytes.js";
import { createTable, intern, withRoom, wordAt } from "./byte-table.js";
import { BODY_COUNTS, BODY_MASK, digitCode } from "./format.js";
import { HASH_SEED, hashOf, mixHash } from "./hash.js";
import { pairHash } from "./pairs.js";
import { forEachRun } from "./runs.js";
import { joinUnspaced, LONGEST_TERM, tokenize } from "./tokens.js";

/** A tally holds the field flags in its low bits and the count in the body above them. */
const COUNT_SHIFT = 6;
export const IN_BODY = 1 << COUNT_SHIFT;
const FLAGS_MASK = IN_BODY - 1;

const MOST_REMEMBERED_BYTES = 1 << 23;
const MOST_BYTES_PER_CHARACTER = 3;
/** For each small count, its index in BODY_COUNTS. Larger counts have the last index. */
const BODY_LEVELS = Uint8Array.from({ length: 32 }, (_, count) => BODY_COUNTS.findLastIndex((low) => low <= count));

const IS_PLAIN = Array.from({ length: 256 }, (_, code) => /[a-z\d]/.test(String.fromCharCode(code)));

/** The terms of a run that is more than one plain word. */
interface TermList {
  readonly words: number[];
  readonly others: number[];
}

/** The distinct terms in order of first use: each in UTF-8, then a space, then its weight as one digit. */
export type Counts = Uint8Array;

const NOT_READ = 0;

// Remembered across pages. Runs and terms are numbered together, since most runs are their own term.
let table = createTable();
/** For each run, one more than its term's number, or the bitwise complement of a position in `termLists`. */
let meanings: Int32Array = new Int32Array(0);
let termLists: TermList[] = [];
let termHashes: Int32Array = new Int32Array(0);

// Of the page that is being counted.
let tallies: Int32Array = new Int32Array(0);
/** The terms whose tally is not 0. */
let seen: number[] = [];
let pairs: Int32Array = new Int32Array(1 << 12);
let pairCount = 0;

// Of the text that is being counted.
let text = Buffer.alloc(1 << 16);
let field = 0;
let runCount = 0;
/** The term of the word before, or -1 at the start. */
let lastWord = -1;

let termBytes = Buffer.alloc(256);

/** The buffer, or a new one that has room for the string. */
function roomFor(string: string, buffer: Buffer<ArrayBuffer>): Buffer<ArrayBuffer> {
  const most = string.length * MOST_BYTES_PER_CHARACTER;
  return most > buffer.length ? Buffer.alloc(most) : buffer;
}

/** Forgets the page before. */
export function startPage(): void {
  for (const term of seen) tallies[term] = 0;
  seen = [];
  pairCount = 0;
  if (table.bytes.length <= MOST_REMEMBERED_BYTES) return;
  table = createTable();
  meanings.fill(NOT_READ);
  termLists = [];
}

/** Counts the text's terms in a field, and returns its length in words. */
export function countText(string: string, inField: number): number {
  field = inField;
  runCount = 0;
  lastWord = -1;
  text = roomFor(string, text);
  forEachRun(text, text.write(joinUnspaced(string)), countRun);
  return runCount;
}

export function countKey(key: string, inField: number): void {
  field = inField;
  tally(numberOfTerm(key));
}

/** The hashes of the page's pairs of words. They last until the next page is started. */
export const pairsSoFar = (): Int32Array => pairs.subarray(0, pairCount);

export function countsSoFar(): Counts {
  const { bytes, starts } = table;
  let length = 0;
  for (const term of seen) length += (starts[term + 1] as number) - (starts[term] as number) + 1;
  const counts = sharedBytes(length);
  let at = 0;
  for (const term of seen) {
    const end = starts[term + 1] as number;
    for (let from = starts[term] as number; from < end; from++) counts[at++] = bytes[from] as number;
    counts[at++] = digitCode(weightOf(tallies[term] as number));
  }
  return counts;
}

function weightOf(total: number): number {
  const bodyCount = total >>> COUNT_SHIFT;
  const bodyLevel = bodyCount < BODY_LEVELS.length ? (BODY_LEVELS[bodyCount] as number) : BODY_MASK;
  return (total & FLAGS_MASK) | bodyLevel;
}

function countRun(start: number, end: number, hash: number): void {
  const run = numberOf(text, start, end, hash);
  if (meanings[run] === NOT_READ) learn(run, start, end, hash);
  const meaning = meanings[run] as number;
  runCount++;
  if (meaning > 0) {
    countWord(meaning - 1);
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

/** Whether the run is small letters and digits alone. `tokenize` would give it back as it is. */
function isOwnTerm(start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (!IS_PLAIN[text[at] as number]) return false;
  return end - start <= LONGEST_TERM;
}

function learn(run: number, start: number, end: number, hash: number): void {
  if (isOwnTerm(start, end)) {
    meanings[run] = run + 1;
    termHashes[run] = hash;
    return;
  }
  const words: number[] = [];
  const others: number[] = [];
  for (const { term, kind } of tokenize(wordAt(table, run))) {
    const number = numberOfTerm(term);
    termHashes[number] = hashOf(term);
    (kind === "word" ? words : others).push(number);
  }
  if (words.length === 1 && others.length === 0) {
    meanings[run] = (words[0] as number) + 1;
  } else {
    meanings[run] = ~termLists.length;
    termLists.push({ words, others });
  }
}

function numberOfTerm(term: string): number {
  termBytes = roomFor(term, termBytes);
  // Most terms are ASCII, which is quicker to copy here than to have encoded.
  let length = 0;
  for (; length < term.length && term.charCodeAt(length) < 128; length++) termBytes[length] = term.charCodeAt(length);
  if (length < term.length) length = termBytes.write(term);
  let hash = HASH_SEED;
  for (let at = 0; at < length; at++) hash = mixHash(hash, termBytes[at] as number);
  return numberOf(termBytes, 0, length, hash);
}

function numberOf(bytes: Uint8Array, start: number, end: number, hash: number): number {
  const number = intern(table, bytes, start, end, hash);
  if (number === meanings.length) {
    meanings = withRoom(meanings, number + 1);
    termHashes = withRoom(termHashes, number + 1);
    tallies = withRoom(tallies, number + 1);
  }
  return number;
}
