// The index's files and encodings: all that the build and the searcher must agree on.

export const MANIFEST_PATH = "search/index.js";
export const shardPath = (shard: number): string => `search/terms-${shard}.js`;
export const chunkPath = (chunk: number): string => `search/text-${chunk}.js`;

export interface IndexManifest {
  /** The lower bound of each shard's keys. */
  shards: string[];
  /** The number of each chunk's first page. */
  chunks: number[];
  /** Two digits a page: the scaled word counts of its title and its body. */
  lengths: string;
}

/** Sorted keys and their values, each joined by spaces. A value is postings, or words for a spelling key. */
export type Shard = [keys: string, values: string];
export type StoredSection = [anchor: string, heading: string, text: string];
export type StoredPage = [title: string, id: string, type: string, status: string, sections: StoredSection[]];
export type Chunk = [url: string, page: StoredPage][];

/** A posting's weight is one digit: three flags, above an index into BODY_COUNTS. */
export const IN_TITLE = 32;
export const IN_KEYWORDS = 16;
export const IN_HEADING = 8;
export const BODY_MASK = 7;
export const BODY_COUNTS = [0, 1, 2, 3, 5, 8, 14, 30];

/** A gap between page numbers takes five bits a digit, lowest first; this bit says that more follow. */
export const MORE = 32;

/** Digits 0 to 63 are the characters from "(" on, less the backslash, so JSON escapes none. */
export const digitCode = (digit: number): number => digit + (digit < 52 ? 40 : 41);
export const digitValue = (code: number): number => code - (code < 92 ? 40 : 41);

export const scaleLength = (words: number): number => Math.min(63, Math.round(3 * Math.log2(words + 1)));
export const unscaleLength = (digit: number): number => 2 ** (digit / 3);

/** The key of the list of all words of one length, which typos are corrected against. */
export const spellingKey = (length: number): string => `#${length}`;

const SPELLABLE = /^[a-z\u00c0-\u06ff]{3,24}$/;
export const isSpellable = (term: string): boolean => SPELLABLE.test(term);

export function textOfCodes(codes: Uint8Array): string {
  let text = "";
  for (let start = 0; start < codes.length; start += 8192) {
    text += Reflect.apply(String.fromCharCode, null, codes.subarray(start, start + 8192));
  }
  return text;
}

/** The position of the last bound that is not above the value, or 0. */
export function rangeOf<Bound extends string | number>(bounds: Bound[], value: Bound): number {
  let low = 0;
  let high = bounds.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((bounds[middle] as Bound) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
