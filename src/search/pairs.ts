// Which words follow each other on a page, as a Bloom filter. It may say "yes" wrongly, for about one pair in a hundred, but never "no".
// That is a third of the size of the text. Each file of the index holds one slice of every page's filter, so a pair takes one file.
import { digitCode, digitValue, textOfCodes } from "./format.js";

/** A pair sets one bit in each digit of one cell. */
const CELL_DIGITS = 4;
const DIGIT_BITS = 6;
const MOST_PAIRS_PER_CELL = 3;
const SLICE_SIZE = 32_000;
/** A slice holds at least one cell of each page, so thinner slices would mostly repeat each other. */
const FEWEST_CELLS_PER_SLICE = 2;

/** From the hashes of two words. The last steps spread them over all the bits. */
export function pairHash(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** How far along any filter the pair's cell lies, from 0 up to 1. */
const placeOf = (pair: number): number => (pair >>> 0) / 2 ** 32;

/** The pair's bit in one digit of its cell. */
function bitOf(pair: number, digit: number): number {
  const byte = (Math.imul(pair, 0x2c1b3c6d) >>> (8 * digit)) & 0xff;
  return 1 << ((byte * DIGIT_BITS) >> 8);
}

const powerOfTwoFrom = (least: number): number => 2 ** (32 - Math.clz32(Math.max(Math.ceil(least), 1) - 1));

/** The numbers of cells and of slices are powers of two, so that no cell lies across the edge of a slice. */
export function pairFilter(pairs: Int32Array): string {
  const cells = powerOfTwoFrom(pairs.length / MOST_PAIRS_PER_CELL);
  const digits = new Uint8Array(cells * CELL_DIGITS);
  for (let at = 0; at < pairs.length; at++) {
    const pair = pairs[at] as number;
    const start = Math.floor(placeOf(pair) * cells) * CELL_DIGITS;
    for (let digit = 0; digit < CELL_DIGITS; digit++) {
      digits[start + digit] = (digits[start + digit] as number) | bitOf(pair, digit);
    }
  }
  for (let at = 0; at < digits.length; at++) digits[at] = digitCode(digits[at] as number);
  return textOfCodes(digits);
}

function cellsIn(filter: string, slice: number, slices: number): string {
  const cells = filter.length / CELL_DIGITS;
  const first = Math.floor((slice * cells) / slices);
  const end = first + Math.max(1, cells / slices);
  return filter.slice(first * CELL_DIGITS, end * CELL_DIGITS);
}

/** In each slice, the pages' cells are joined by spaces. */
export function cutSlices(filters: readonly string[]): string[] {
  const size = filters.reduce((sum, filter) => sum + filter.length, 0);
  const averageCells = size / CELL_DIGITS / Math.max(filters.length, 1);
  const slices = powerOfTwoFrom(Math.min(size / SLICE_SIZE, averageCells / FEWEST_CELLS_PER_SLICE / 2));
  return Array.from({ length: slices }, (_, slice) => filters.map((one) => cellsIn(one, slice, slices)).join(" "));
}

export const sliceOf = (pair: number, slices: number): number => Math.floor(placeOf(pair) * slices);

/** `cells` is one page's share of the pair's slice. */
export function mayHavePair(cells: string, pair: number, slices: number): boolean {
  const placeInSlice = (placeOf(pair) * slices) % 1;
  const start = Math.floor((placeInSlice * cells.length) / CELL_DIGITS) * CELL_DIGITS;
  for (let digit = 0; digit < CELL_DIGITS; digit++) {
    if (!(digitValue(cells.charCodeAt(start + digit)) & bitOf(pair, digit))) return false;
  }
  return true;
}
