// Looks up keys and prefixes, loading only the shards that can hold them.
import {
  BODY_MASK,
  digitValue,
  GAP_BITS,
  GAP_MASK,
  type IndexManifest,
  MORE,
  rangeOf,
  type Shard,
  shardPath,
} from "./format.js";

export type Load = <Value>(path: string) => Promise<Value>;

/** The weight of each page that has a term. */
export type Postings = Map<number, number>;

export interface Dictionary {
  value(key: string): Promise<string>;
  exact(key: string): Promise<Postings>;
  /** The pages of all longer keys that start with the prefix, as if they were one term. */
  completions(prefix: string): Promise<Postings>;
}

/** Bounds what a very short prefix loads on a large site; its last completions are then missed. */
const MOST_SHARDS = 8;

export function openDictionary(load: Load, manifest: IndexManifest): Dictionary {
  const opened = new Map<number, { keys: string[]; values: string[] }>();

  async function shard(number: number) {
    let entries = opened.get(number);
    if (!entries) {
      const [keys, values] = await load<Shard>(shardPath(number));
      // Another lookup may have opened it in the meantime.
      entries = opened.get(number) ?? { keys: keys.split(" "), values: values.split(" ") };
      opened.set(number, entries);
    }
    return entries;
  }

  async function value(key: string) {
    const { keys, values } = await shard(rangeOf(manifest.shards, key));
    const at = rangeOf(keys, key);
    return keys[at] === key ? (values[at] as string) : "";
  }

  async function completions(prefix: string) {
    const first = rangeOf(manifest.shards, prefix);
    const last = rangeOf(manifest.shards, `${prefix}\uffff`);
    const count = Math.min(last - first + 1, MOST_SHARDS);
    const shards = await Promise.all(Array.from({ length: count }, (_, at) => shard(first + at)));
    const isPlainWord = !prefix.includes("-") && !prefix.includes(":");
    const postings: Postings = new Map();
    for (const { keys, values } of shards) {
      for (let at = rangeOf(keys, prefix); at < keys.length; at++) {
        const key = keys[at] as string;
        if (key <= prefix) continue;
        if (!key.startsWith(prefix)) break;
        // A pair adds no page to those of its first word.
        if (isPlainWord && key.includes("-")) continue;
        decode(values[at] as string, postings);
      }
    }
    return postings;
  }

  return { value, completions, exact: async (key) => decode(await value(key), new Map()) };
}

/** A page that is there already gets the fields of both weights, and the higher count in the body. */
export function addPosting(postings: Postings, page: number, weight: number): void {
  const known = postings.get(page) ?? 0;
  const fields = (known | weight) & ~BODY_MASK;
  const bodyLevel = Math.max(known & BODY_MASK, weight & BODY_MASK);
  postings.set(page, fields | bodyLevel);
}

export function union(lists: Postings[]): Postings {
  const all: Postings = new Map();
  for (const list of lists) for (const [page, weight] of list) addPosting(all, page, weight);
  return all;
}

/** Adds to `postings`. Each encoded posting is the gap from the page before, and then one digit of weight. */
function decode(encoded: string, postings: Postings): Postings {
  let at = 0;
  let page = 0;
  while (at < encoded.length) {
    let shift = 0;
    let digit: number;
    do {
      digit = digitValue(encoded.charCodeAt(at++));
      page += (digit & GAP_MASK) << shift;
      shift += GAP_BITS;
    } while (digit & MORE);
    addPosting(postings, page, digitValue(encoded.charCodeAt(at++)));
  }
  return postings;
}
