// Cuts the sorted terms and their postings into shards.
import { sharedLength } from "../model/plain-data.js";
import { isSpellable, type Shard, spellingKey } from "./format.js";

const SHARD_SIZE = 16_000;

/** Adds the lists of words by length, and returns all keys in order. */
function addSpellings(dictionary: Map<string, string>): string[] {
  const keys = [...dictionary.keys()].sort();
  const wordsByLength: string[][] = [];
  for (const key of keys) {
    if (!isSpellable(key)) continue;
    wordsByLength[key.length] ??= [];
    wordsByLength[key.length]?.push(key);
  }
  wordsByLength.forEach((words, length) => {
    dictionary.set(spellingKey(length), words.join(""));
    keys.push(spellingKey(length));
  });
  return keys.sort();
}

/**
 * The fuller a shard is, the longer the prefix that it may be cut within. So a prefix query needs few shards,
 * and an edit to one page seldom moves a bound.
 */
export function cutShards(dictionary: Map<string, string>): { bounds: string[]; shards: Shard[] } {
  const keys = addSpellings(dictionary);
  const bounds = [""];
  const shards: Shard[] = [];
  let first = 0;
  let values: string[] = [];
  let size = 0;
  const close = (end: number) => {
    shards.push([keys.slice(first, end).join(" "), values.join(" ")]);
    first = end;
    values = [];
    size = 0;
  };
  keys.forEach((key, at) => {
    if (size >= SHARD_SIZE) {
      const shared = sharedLength(keys[at - 1] as string, key);
      if (size >= sizeToCutAt(shared)) {
        bounds.push(key.slice(0, shared + 1));
        close(at);
      }
    }
    const value = dictionary.get(key) as string;
    values.push(value);
    // A space follows the key, and another the value.
    size += key.length + value.length + 2;
  });
  close(keys.length);
  return { bounds, shards };
}

/** Each character that two keys share puts off a cut between them by half a shard, up to six characters. */
const sizeToCutAt = (shared: number): number => SHARD_SIZE * (1 + Math.min(shared, 6) / 2);
