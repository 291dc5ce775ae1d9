// Numbers distinct words by their bytes. A Map would need a string made of each of millions of words.

// A slot is four numbers: a word's hash, its number, and its start and end in `bytes`. An empty slot's end is 0.
const HASH = 0;
const NUMBER = 1;
const START = 2;
const END = 3;
const SLOT_SIZE = 4;

export const SPACE = 32;

export interface ByteTable {
  count: number;
  /** A hash table with open addressing, at most half full. Its length is a power of two. */
  slots: Int32Array;
  /** All the words, each with a space after it. */
  bytes: Buffer;
  /** Where each word starts in `bytes`, and last where the next one will. */
  starts: Int32Array;
}

export function createTable(): ByteTable {
  const slots = new Int32Array(SLOT_SIZE * 4096);
  return { count: 0, slots, bytes: Buffer.alloc(16_384), starts: new Int32Array(2048) };
}

/** The number of the word from `start` to `end`, counting from 0 in order of first sight. It must not be empty. */
export function intern(table: ByteTable, text: Uint8Array, start: number, end: number, hash: number): number {
  const { slots, bytes } = table;
  const mask = slots.length - 1;
  for (let slot = firstSlot(hash, mask); ; slot = (slot + SLOT_SIZE) & mask) {
    const storedEnd = slots[slot + END] as number;
    if (storedEnd === 0) {
      slots[slot + HASH] = hash;
      return insert(table, slot, text, start, end);
    }
    let stored = slots[slot + START] as number;
    if (slots[slot + HASH] !== hash || storedEnd - stored !== end - start) continue;
    for (let at = start; at < end && bytes[stored] === text[at]; at++) stored++;
    if (stored === storedEnd) return slots[slot + NUMBER] as number;
  }
}

export const wordAt = ({ bytes, starts }: ByteTable, word: number): string =>
  bytes.toString("utf8", starts[word], (starts[word + 1] as number) - 1);

/** From the one with the number `first` on. */
export const allWords = ({ bytes, starts, count }: ByteTable, first: number): string[] =>
  bytes.toString("utf8", starts[first], starts[count]).split(" ", count - first);

/** The array, or a longer copy if it is shorter than `length`. */
export function withRoom(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const longer = new Int32Array(length * 2);
  longer.set(array);
  return longer;
}

function firstSlot(hash: number, mask: number): number {
  const mixed = hash ^ (hash >>> 15);
  return Math.imul(mixed, SLOT_SIZE) & mask;
}

function insert(table: ByteTable, slot: number, text: Uint8Array, start: number, end: number): number {
  const number = table.count++;
  const first = table.starts[number] as number;
  const last = first + end - start;
  if (last >= table.bytes.length) table.bytes = Buffer.concat([table.bytes], 2 * last);
  const { slots, bytes } = table;
  for (let at = start; at < end; at++) bytes[first + at - start] = text[at] as number;
  bytes[last] = SPACE;
  table.starts = withRoom(table.starts, number + 2);
  table.starts[number + 1] = last + 1;
  slots[slot + NUMBER] = number;
  slots[slot + START] = first;
  slots[slot + END] = last;
  const slotCount = slots.length / SLOT_SIZE;
  if (table.count > slotCount / 2) table.slots = doubled(slots);
  return number;
}

function doubled(old: Int32Array): Int32Array {
  const slots = new Int32Array(old.length * 2);
  const mask = slots.length - 1;
  for (let from = 0; from < old.length; from += SLOT_SIZE) {
    if (old[from + END] === 0) continue;
    let slot = firstSlot(old[from + HASH] as number, mask);
    while (slots[slot + END] !== 0) slot = (slot + SLOT_SIZE) & mask;
    for (let part = 0; part < SLOT_SIZE; part++) slots[slot + part] = old[from + part] as number;
  }
  return slots;
}
