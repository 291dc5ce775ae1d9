// Inverts the pages' term lists into one encoded list of pages for each term.
import { allWords, type ByteTable, createTable, intern, SPACE, withRoom } from "./byte-table.js";
import { digitCode, GAP_BITS, GAP_MASK, MORE } from "./format.js";
import { HASH_SEED, mixHash } from "./hash.js";
import type { Counts } from "./term-counter.js";

/** A term takes at least a letter, a space and a weight. */
const LEAST_TERM_BYTES = 3;
const WEIGHT_BITS = 7;
const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;

/** Two passes over the pages: the first measures each term's list, and the second writes it in its place. */
interface Inversion {
  readonly table: ByteTable;
  /** Every posting, page after page: its term's number, above the character of its weight. */
  postings: Int32Array;
  postingCount: number;
  /** For each term, the last page that this pass has seen it on. */
  lastPages: Int32Array;
  /** For each term, the length of its list in digits. */
  sizes: Int32Array;
}

/** A page may have several lists of terms, and so several postings for one term. */
export function invert(pages: Counts[][]): Map<string, string> {
  const empty = new Int32Array(0);
  const inversion = { table: createTable(), postings: empty, postingCount: 0, lastPages: empty, sizes: empty };
  const pageEnds = pages.map((lists, page) => {
    for (const list of lists) measureList(inversion, list, page);
    return inversion.postingCount;
  });
  const terms = allWords(inversion.table);
  const starts = new Int32Array(terms.length + 1);
  for (let term = 0; term < terms.length; term++) {
    starts[term + 1] = (starts[term] as number) + (inversion.sizes[term] as number);
  }
  const text = write(inversion, pageEnds, starts).toString("latin1");
  const lists = new Map<string, string>();
  terms.forEach((term, number) => {
    lists.set(term, text.slice(starts[number], starts[number + 1]));
  });
  return lists;
}

function measureList(inversion: Inversion, list: Counts, page: number): void {
  const most = Math.ceil(list.length / LEAST_TERM_BYTES);
  inversion.postings = withRoom(inversion.postings, inversion.postingCount + most);
  inversion.lastPages = withRoom(inversion.lastPages, inversion.table.count + most);
  inversion.sizes = withRoom(inversion.sizes, inversion.table.count + most);
  const { table, postings, lastPages, sizes } = inversion;
  for (let start = 0; start < list.length; ) {
    let end = start;
    let hash = HASH_SEED;
    for (; list[end] !== SPACE; end++) hash = mixHash(hash, list[end] as number);
    const term = intern(table, list, start, end, hash);
    postings[inversion.postingCount++] = (term << WEIGHT_BITS) | (list[end + 1] as number);
    // One digit for the weight, and at least one for the gap.
    let digits = 2;
    for (let gap = page - (lastPages[term] as number); gap >= MORE; gap >>= GAP_BITS) digits++;
    lastPages[term] = page;
    sizes[term] = (sizes[term] as number) + digits;
    start = end + 2;
  }
}

/** All the lists, end to end. `starts` says where each term's list starts, and its last number where they all end. */
function write({ postings, lastPages }: Inversion, pageEnds: readonly number[], starts: Int32Array): Buffer {
  const codes = Buffer.alloc(starts.at(-1) ?? 0);
  const cursors = starts.slice();
  lastPages.fill(0);
  pageEnds.forEach((end, page) => {
    for (let next = page > 0 ? (pageEnds[page - 1] as number) : 0; next < end; next++) {
      const posting = postings[next] as number;
      const term = posting >>> WEIGHT_BITS;
      let gap = page - (lastPages[term] as number);
      let at = cursors[term] as number;
      for (; gap >= MORE; gap >>= GAP_BITS) codes[at++] = digitCode(MORE | (gap & GAP_MASK));
      codes[at++] = digitCode(gap);
      codes[at++] = posting & WEIGHT_MASK;
      lastPages[term] = page;
      cursors[term] = at;
    }
  });
  return codes;
}
