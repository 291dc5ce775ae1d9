// Looks up keys and prefixes, loading only the shards that can hold them.
import { BODY_MASK, digitValue, type IndexManifest, MORE, rangeOf, type Shard, shardPath } from "./format.js";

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
    const count = Math.min(rangeOf(manifest.shards, `${prefix}\uffff`) - first + 1, MOST_SHARDS);
    const postings: Postings = new Map();
    for (const { keys, values } of await Promise.all(Array.from({ length: count }, (_, at) => shard(first + at)))) {
      for (let at = rangeOf(keys, prefix); at < keys.length; at++) {
        const key = keys[at] as string;
        if (key <= prefix) continue;
        if (!key.startsWith(prefix)) break;
        // A pair adds no page to those of its first word.
        if (prefix.includes("-") || prefix.includes(":") || !key.includes("-")) decode(values[at] as string, postings);
      }
    }
    return postings;
  }

  return { value, completions, exact: async (key) => decode(await value(key), new Map()) };
}

export function addPosting(postings: Postings, page: number, weight: number): void {
  const known = postings.get(page) ?? 0;
  postings.set(page, ((known | weight) & ~BODY_MASK) | Math.max(known & BODY_MASK, weight & BODY_MASK));
}

export function union(lists: Postings[]): Postings {
  const all: Postings = new Map();
  for (const list of lists) for (const [page, weight] of list) addPosting(all, page, weight);
  return all;
}

function decode(encoded: string, postings: Postings): Postings {
  for (let at = 0, page = 0; at < encoded.length; ) {
    for (let shift = 0, digit = MORE; digit & MORE; shift += 5) {
      digit = digitValue(encoded.charCodeAt(at++));
      page += (digit & 31) << shift;
    }
    addPosting(postings, page, digitValue(encoded.charCodeAt(at++)));
  }
  return postings;
}
