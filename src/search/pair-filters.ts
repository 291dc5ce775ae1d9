// Makes the filters that pairs.ts reads: one for each page, and then the slices of them all.
import { sharedBytes } from "../model/shared-bytes.js";
import { SPACE } from "./byte-table.js";
import { digitCode } from "./format.js";
import { bitOf, CELL_DIGITS, placeOf } from "./pairs.js";

const MOST_PAIRS_PER_CELL = 3;
const SLICE_SIZE = 32_000;
/** A slice holds at least one cell of each page, so thinner slices would mostly repeat each other. */
const FEWEST_CELLS_PER_SLICE = 2;

const powerOfTwoFrom = (least: number): number => 2 ** (32 - Math.clz32(Math.max(Math.ceil(least), 1) - 1));

/** The numbers of cells and of slices are powers of two, so that no cell lies across the edge of a slice. */
export function pairFilter(pairs: Int32Array): Uint8Array {
  const cells = powerOfTwoFrom(pairs.length / MOST_PAIRS_PER_CELL);
  const digits = sharedBytes(cells * CELL_DIGITS);
  for (let at = 0; at < pairs.length; at++) {
    const pair = pairs[at] as number;
    const start = Math.floor(placeOf(pair) * cells) * CELL_DIGITS;
    for (let digit = 0; digit < CELL_DIGITS; digit++) {
      digits[start + digit] = (digits[start + digit] as number) | bitOf(pair, digit);
    }
  }
  for (let at = 0; at < digits.length; at++) digits[at] = digitCode(digits[at] as number);
  return digits;
}

/** How many digits of the filter each slice has. */
const shareOf = (filter: Uint8Array, slices: number): number => Math.max(CELL_DIGITS, filter.length / slices);

/** `slices` holds them all, end to end. The filter's share of each goes at `offset` within it. */
function spread(filter: Uint8Array, slices: Uint8Array, count: number, offset: number): void {
  const cells = filter.length / CELL_DIGITS;
  const share = shareOf(filter, count);
  const sliceLength = slices.length / count;
  for (let slice = 0; slice < count; slice++) {
    const from = Math.floor((slice * cells) / count) * CELL_DIGITS;
    const to = slice * sliceLength + offset;
    for (let digit = 0; digit < share; digit++) slices[to + digit] = filter[from + digit] as number;
  }
}

/** In each slice, the pages' cells are joined by spaces. */
export function cutSlices(filters: readonly Uint8Array[]): Uint8Array[] {
  const size = filters.reduce((sum, filter) => sum + filter.length, 0);
  const averageCells = size / CELL_DIGITS / Math.max(filters.length, 1);
  const count = powerOfTwoFrom(Math.min(size / SLICE_SIZE, averageCells / FEWEST_CELLS_PER_SLICE / 2));
  const spaces = Math.max(0, filters.length - 1);
  const sliceLength = filters.reduce((sum, filter) => sum + shareOf(filter, count), spaces);
  const slices = new Uint8Array(count * sliceLength).fill(SPACE);
  let offset = 0;
  for (const filter of filters) {
    spread(filter, slices, count, offset);
    offset += shareOf(filter, count) + 1;
  }
  return Array.from({ length: count }, (_, slice) => slices.subarray(slice * sliceLength, (slice + 1) * sliceLength));
}
