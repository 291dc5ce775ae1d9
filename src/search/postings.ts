// Inverts the pages' term lists into one encoded list of pages for each term.
import { allWords, createTable, intern, SPACE } from "./byte-table.js";
import { digitCode, GAP_BITS, GAP_MASK, MORE } from "./format.js";
import { HASH_SEED, mixHash } from "./hash.js";
import type { Counts } from "./term-counter.js";

const WEIGHT_BITS = 7;
const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;
const BLOCK_POSTINGS = 1 << 16;
/** A term takes at least a letter, a space and a weight. */
const LEAST_TERM_BYTES = 3;

/** Each is a term's number, above the character of its weight. */
export type Postings = Int32Array;

export interface Vocabulary {
  /** Gives each of the list's terms a number, if it has none yet. */
  number(list: Counts): Postings;
  /** All so far, in sorted order, each with its number. It is quick when few have been added since the last time. */
  sorted(): [term: string, number: number][];
}

export function createVocabulary(): Vocabulary {
  const table = createTable();
  const sorted: [string, number][] = [];
  let block = new Int32Array(0);

  function number(list: Counts): Postings {
    const most = Math.ceil(list.length / LEAST_TERM_BYTES);
    if (block.length < most) block = new Int32Array(most + BLOCK_POSTINGS);
    const postings = block;
    let count = 0;
    for (let start = 0; start < list.length; ) {
      let end = start;
      let hash = HASH_SEED;
      for (; list[end] !== SPACE; end++) hash = mixHash(hash, list[end] as number);
      postings[count++] = (intern(table, list, start, end, hash) << WEIGHT_BITS) | (list[end + 1] as number);
      start = end + 2;
    }
    block = postings.subarray(count);
    return postings.subarray(0, count);
  }

  function sort(): [string, number][] {
    for (const term of allWords(table, sorted.length)) sorted.push([term, sorted.length]);
    return sorted.sort((left, right) => (left[0] < right[0] ? -1 : 1));
  }

  return { number, sorted: sort };
}

/** `sizes` gets the length of each term's list in digits, and `lastPages` the last page that it was seen on. */
function measure(postings: Postings, page: number, sizes: Int32Array, lastPages: Int32Array): void {
  for (let next = 0; next < postings.length; next++) {
    const term = (postings[next] as number) >>> WEIGHT_BITS;
    // One digit for the weight, and at least one for the gap.
    let digits = 2;
    for (let gap = page - (lastPages[term] as number); gap >= MORE; gap >>= GAP_BITS) digits++;
    lastPages[term] = page;
    sizes[term] = (sizes[term] as number) + digits;
  }
}

/** `ends` says where in `codes` each term's list has got to. */
function write(postings: Postings, page: number, codes: Buffer, ends: Int32Array, lastPages: Int32Array): void {
  for (let next = 0; next < postings.length; next++) {
    const posting = postings[next] as number;
    const term = posting >>> WEIGHT_BITS;
    let gap = page - (lastPages[term] as number);
    let at = ends[term] as number;
    for (; gap >= MORE; gap >>= GAP_BITS) codes[at++] = digitCode(MORE | (gap & GAP_MASK));
    codes[at++] = digitCode(gap);
    codes[at++] = posting & WEIGHT_MASK;
    lastPages[term] = page;
    ends[term] = at;
  }
}

/** Each term's list, by the term's number. A page may have several lists of terms, and so several postings for one term. */
export function invert(pages: readonly Postings[][], termCount: number): (term: number) => string {
  const sizes = new Int32Array(termCount);
  const lastPages = new Int32Array(termCount);
  for (const [page, lists] of pages.entries()) for (const list of lists) measure(list, page, sizes, lastPages);

  const starts = new Int32Array(termCount + 1);
  for (let term = 0; term < termCount; term++) starts[term + 1] = (starts[term] as number) + (sizes[term] as number);
  const codes = Buffer.alloc(starts[termCount] as number);
  const ends = starts.slice();
  lastPages.fill(0);
  for (const [page, lists] of pages.entries()) for (const list of lists) write(list, page, codes, ends, lastPages);

  const text = codes.toString("latin1");
  return (term) => text.slice(starts[term], starts[term + 1]);
}
