// Cuts the sorted terms and their postings into shards.
import { compareText } from "../model/order.js";
import { groupBy, sharedLength } from "../model/plain-data.js";
import { isSpellable, type Shard, spellingKey } from "./format.js";

const SHARD_SIZE = 16_000;

type Entry = readonly [key: string, value: string];

/** Adds the lists of words by length. */
function withSpellings(terms: readonly Entry[]): Entry[] {
  const wordsByLength = groupBy(terms.map(([term]) => term).filter(isSpellable), (word) => word.length);
  const spellings = [...wordsByLength].map(([length, words]): Entry => [spellingKey(length), words.join("")]);
  return [...spellings, ...terms].sort((left, right) => compareText(left[0], right[0]));
}

/**
 * The fuller a shard is, the longer the prefix that it may be cut within. So a prefix query needs few shards,
 * and an edit to one page seldom moves a bound.
 */
export function cutShards(sortedTerms: readonly Entry[]): { bounds: string[]; shards: Shard[] } {
  const bounds = [""];
  const shards: Shard[] = [];
  let keys: string[] = [];
  let values: string[] = [];
  let size = 0;
  function close(): void {
    shards.push([keys.join(" "), values.join(" ")]);
    keys = [];
    values = [];
    size = 0;
  }
  withSpellings(sortedTerms).forEach(([key, value]) => {
    if (size >= SHARD_SIZE) {
      const shared = sharedLength(keys.at(-1) as string, key);
      if (size >= sizeToCutAt(shared)) {
        bounds.push(key.slice(0, shared + 1));
        close();
      }
    }
    keys.push(key);
    values.push(value);
    // A space follows the key, and another the value.
    size += key.length + value.length + 2;
  });
  close();
  return { bounds, shards };
}

/** Each character that two keys share puts off a cut between them by half a shard, up to six characters. */
const sizeToCutAt = (shared: number): number => SHARD_SIZE * (1 + Math.min(shared, 6) / 2);
