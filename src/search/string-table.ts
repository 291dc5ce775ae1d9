// Numbers distinct substrings without slicing them out first, which a Map would need for each of millions of words.

// The hash is FNV-1a.
export const HASH_SEED = 0x811c9dc5 | 0;
export const mixHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

export function hashOf(text: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < text.length; at++) hash = mixHash(hash, text.charCodeAt(at));
  return hash;
}

// A slot is four numbers: a string's hash, its number, and its start and end in `codes`. An empty slot's end is 0.
const HASH = 0;
const NUMBER = 1;
const START = 2;
const END = 3;
const SLOT_SIZE = 4;

export interface StringTable {
  strings: string[];
  /** A hash table with open addressing, at most half full. Its length is a power of two. */
  slots: Int32Array;
  /** The characters of all the strings, end to end. */
  codes: Uint16Array;
  codeCount: number;
}

export function createTable(): StringTable {
  return { strings: [], slots: new Int32Array(SLOT_SIZE * 4096), codes: new Uint16Array(16_384), codeCount: 0 };
}

/** The number of the non-empty `text.slice(start, end)`, counting from 0 in order of first sight. */
export function intern(table: StringTable, text: string, start: number, end: number, hash: number): number {
  const { slots, codes } = table;
  const mask = slots.length - 1;
  for (let slot = firstSlot(hash, mask); ; slot = (slot + SLOT_SIZE) & mask) {
    const storedEnd = slots[slot + END] as number;
    if (storedEnd === 0) return insert(table, slot, text.slice(start, end), hash);
    let stored = slots[slot + START] as number;
    if (slots[slot + HASH] !== hash || storedEnd - stored !== end - start) continue;
    for (let at = start; at < end && codes[stored] === text.charCodeAt(at); at++) stored++;
    if (stored === storedEnd) return slots[slot + NUMBER] as number;
  }
}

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

function insert(table: StringTable, slot: number, string: string, hash: number): number {
  const start = table.codeCount;
  table.codeCount += string.length;
  if (table.codeCount > table.codes.length) {
    const longer = new Uint16Array(table.codeCount * 2);
    longer.set(table.codes);
    table.codes = longer;
  }
  const { slots, codes, strings } = table;
  for (let at = 0; at < string.length; at++) codes[start + at] = string.charCodeAt(at);
  slots[slot + HASH] = hash;
  slots[slot + NUMBER] = strings.length;
  slots[slot + START] = start;
  slots[slot + END] = table.codeCount;
  strings.push(string);
  const slotCount = slots.length / SLOT_SIZE;
  if (strings.length > slotCount / 2) table.slots = doubled(slots);
  return strings.length - 1;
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
