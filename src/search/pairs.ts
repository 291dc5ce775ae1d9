// Which words follow each other on a page, as a Bloom filter. It may say "yes" wrongly, for about one pair in a hundred, but never "no".
// That is a third of the size of the text. Each file of the index holds one slice of every page's filter, so a pair takes one file.
import { digitValue } from "./format.js";

/** A pair sets one bit in each digit of one cell. */
export const CELL_DIGITS = 4;
const DIGIT_BITS = 6;

/** From the hashes of two words. The last steps spread them over all the bits. */
export function pairHash(first: number, second: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** How far along any filter the pair's cell lies, from 0 up to 1. */
export const placeOf = (pair: number): number => (pair >>> 0) / 2 ** 32;

/** The pair's bit in one digit of its cell. */
export function bitOf(pair: number, digit: number): number {
  const byte = (Math.imul(pair, 0x2c1b3c6d) >>> (8 * digit)) & 0xff;
  return 1 << ((byte * DIGIT_BITS) >> 8);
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
