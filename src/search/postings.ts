// Inverts the pages' term lists into one encoded list of pages for each term.
import { digitCode, GAP_BITS, GAP_MASK, MORE, textOfCodes } from "./format.js";
import { createTable, HASH_SEED, intern, mixHash, type StringTable, withRoom } from "./string-table.js";
import type { Counts } from "./term-counter.js";

const SPACE = 32;

/** Two passes over the pages: the first measures each term's list, and the second writes it in its place. */
interface Inversion {
  table: StringTable;
  /** The term number of every posting, page after page. */
  postings: Int32Array;
  /** For each term, the last page that this pass has seen it on. */
  lastPages: Int32Array;
  /** For each term, the length of its list in digits. */
  sizes: Int32Array;
}

/** A page may have several lists of terms, and so several postings for one term. */
export function invert(pages: Counts[][]): Map<string, string> {
  const inversion = measure(pages);
  const terms = inversion.table.strings;
  const starts = new Int32Array(terms.length + 1);
  for (let term = 0; term < terms.length; term++) {
    starts[term + 1] = (starts[term] as number) + (inversion.sizes[term] as number);
  }
  const text = textOfCodes(write(inversion, pages, starts));
  const lists = new Map<string, string>();
  terms.forEach((term, number) => {
    lists.set(term, text.slice(starts[number], starts[number + 1]));
  });
  return lists;
}

function measure(pages: Counts[][]): Inversion {
  const postingCount = pages.flat().reduce((sum, { weights }) => sum + weights.length, 0);
  const inversion: Inversion = {
    table: createTable(),
    postings: new Int32Array(postingCount),
    lastPages: new Int32Array(0),
    sizes: new Int32Array(0),
  };
  let firstPosting = 0;
  for (const [page, lists] of pages.entries()) {
    for (const list of lists) {
      const mostTerms = inversion.table.strings.length + list.weights.length;
      inversion.lastPages = withRoom(inversion.lastPages, mostTerms);
      inversion.sizes = withRoom(inversion.sizes, mostTerms);
      measureList(inversion, list, page, firstPosting);
      firstPosting += list.weights.length;
    }
  }
  return inversion;
}

function measureList(inversion: Inversion, { terms, weights }: Counts, page: number, firstPosting: number): void {
  const { table, postings, lastPages, sizes } = inversion;
  let start = 0;
  for (let offset = 0; offset < weights.length; offset++) {
    let end = start;
    let hash = HASH_SEED;
    for (; end < terms.length; end++) {
      const code = terms.charCodeAt(end);
      if (code === SPACE) break;
      hash = mixHash(hash, code);
    }
    const term = intern(table, terms, start, end, hash);
    postings[firstPosting + offset] = term;
    // One digit for the weight, and at least one for the gap.
    let digits = 2;
    for (let gap = page - (lastPages[term] as number); gap >= MORE; gap >>= GAP_BITS) digits++;
    lastPages[term] = page;
    sizes[term] = (sizes[term] as number) + digits;
    start = end + 1;
  }
}

/** All the lists, end to end. `starts` says where each term's list starts, and its last number where they all end. */
function write({ postings, lastPages }: Inversion, pages: Counts[][], starts: Int32Array): Uint8Array {
  const codes = new Uint8Array(starts.at(-1) ?? 0);
  const cursors = starts.slice();
  lastPages.fill(0);
  let posting = 0;
  pages.forEach((lists, page) => {
    const weights = lists.map((list) => list.weights).join("");
    for (let offset = 0; offset < weights.length; offset++) {
      const term = postings[posting + offset] as number;
      let gap = page - (lastPages[term] as number);
      let at = cursors[term] as number;
      for (; gap >= MORE; gap >>= GAP_BITS) codes[at++] = digitCode(MORE | (gap & GAP_MASK));
      codes[at++] = digitCode(gap);
      codes[at++] = weights.charCodeAt(offset);
      lastPages[term] = page;
      cursors[term] = at;
    }
    posting += weights.length;
  });
  return codes;
}
