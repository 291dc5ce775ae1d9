// The index's files and encodings: all that the build and the searcher must agree on.

export const MANIFEST_PATH = "search/index.js";
export const shardPath = (shard: number): string => `search/terms-${shard}.js`;
export const slicePath = (slice: number): string => `search/pairs-${slice}.js`;
/** Named for its first page, so that the chunks after one that is split keep their names. */
export const chunkPath = (firstPage: number): string => `search/text-${firstPage}.js`;
/** Whether it is a chunk or a slice. */
export const isTextFile = (path: string): boolean => /^search\/(?:text|pairs)-/.test(path);

export interface IndexManifest {
  /** The lower bound of each shard's keys. */
  shards: string[];
  /** The number of each chunk's first page. */
  chunks: number[];
  /** Two digits a page: the scaled word counts of its title and its body. */
  lengths: string;
  /** How many files the filters of word pairs are cut into. */
  slices: number;
  /** The pages that rank lower, such as old versions and rejected decisions. */
  sidelined: number[];
  /** For each superseded page, those in force that have taken its place. */
  successors: Record<number, number[]>;
}

/** Sorted keys and their values, each joined by spaces. A value is postings, or words for a spelling key. */
export type Shard = [keys: string, values: string];
export type StoredSection = [anchor: string, heading: string, text: string];
/** `isTitleShared` is 1 if another page has the same title. */
export type StoredLabel = [
  url: string,
  path: string,
  title: string,
  id: string,
  type: string,
  status: string,
  isTitleShared: 0 | 1,
];
export type StoredPage = [label: StoredLabel, sections: StoredSection[]];
export type Chunk = StoredPage[];

/** A posting's weight is one digit: three flags, above an index into BODY_COUNTS. */
export const IN_TITLE = 32;
export const IN_KEYWORDS = 16;
export const IN_HEADING = 8;
export const BODY_MASK = 7;
export const BODY_COUNTS = [0, 1, 2, 3, 5, 8, 14, 30];

/** A gap between page numbers takes five bits a digit, lowest first. */
export const GAP_BITS = 5;
export const GAP_MASK = 31;
/** Set in a digit of a gap if more digits follow. */
export const MORE = 32;

// Digits 0 to 63 are the characters from "(" on, less the backslash, so JSON escapes none.
const LARGEST_DIGIT = 63;
const FIRST_CODE = 40;
const BACKSLASH = 92;

export function digitCode(digit: number): number {
  const code = FIRST_CODE + digit;
  return code < BACKSLASH ? code : code + 1;
}

export function digitValue(code: number): number {
  const digit = code - FIRST_CODE;
  return code < BACKSLASH ? digit : digit - 1;
}

/** A count of words as one digit, which grows by three each time that the count doubles. */
export const scaleLength = (words: number): number => Math.min(LARGEST_DIGIT, Math.round(3 * Math.log2(words + 1)));
export const unscaleLength = (digit: number): number => 2 ** (digit / 3);

/** The key of the list of all words of one length, which typos are corrected against. */
export const spellingKey = (length: number): string => `#${length}`;

const SPELLABLE = /^[a-z\u00c0-\u06ff]{3,24}$/;
export const isSpellable = (term: string): boolean => SPELLABLE.test(term);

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
