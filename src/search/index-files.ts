// Reads the index, loading only the files that can hold what is asked for.
import { remember } from "../model/plain-data.js";
import {
  type Chunk,
  chunkPath,
  digitValue,
  GAP_BITS,
  GAP_MASK,
  type IndexManifest,
  MANIFEST_PATH,
  MORE,
  rangeOf,
  type Shard,
  type StoredPage,
  shardPath,
  slicePath,
} from "./format.js";
import { hashOf } from "./hash.js";
import { mayHavePair, pairHash, sliceOf } from "./pairs.js";

export type Load = <Value>(path: string) => Promise<Value>;

/** Terms, each with its encoded postings. */
export type Terms = Map<string, string>;
export type PageTest = (page: number) => boolean;

export interface IndexFiles {
  readonly manifest: IndexManifest;
  /** Empty for a key that the index lacks. */
  value(key: string): Promise<string>;
  startingWith(prefix: string): Promise<Terms>;
  /** Tells the pages on which the second word may follow the first. */
  pair(first: string, second: string): Promise<PageTest>;
  page(page: number): Promise<StoredPage>;
}

/** Bounds what a very short prefix loads on a large site; its last completions are then missed. */
const MOST_SHARDS = 8;

export async function openIndex(load: Load): Promise<IndexFiles> {
  const manifest = await load<IndexManifest>(MANIFEST_PATH);
  const loadChunk = remember((path) => load<Chunk>(path));
  const loadSlice = remember(async (path) => (await load<string>(path)).split(" "));
  const loadShard = remember(async (path) => {
    const [keys, values] = await load<Shard>(path);
    return { keys: keys.split(" "), values: values.split(" ") };
  });

  async function value(key: string): Promise<string> {
    const { keys, values } = await loadShard(shardPath(rangeOf(manifest.shards, key)));
    const at = rangeOf(keys, key);
    return keys[at] === key ? (values[at] as string) : "";
  }

  async function startingWith(prefix: string): Promise<Terms> {
    const first = rangeOf(manifest.shards, prefix);
    const last = rangeOf(manifest.shards, `${prefix}\uffff`);
    const count = Math.min(last - first + 1, MOST_SHARDS);
    const shards = await Promise.all(Array.from({ length: count }, (_, at) => loadShard(shardPath(first + at))));
    const terms: Terms = new Map();
    for (const { keys, values } of shards) {
      for (const [at, key] of keys.entries()) if (key.startsWith(prefix)) terms.set(key, values[at] as string);
    }
    return terms;
  }

  async function pair(first: string, second: string): Promise<PageTest> {
    const hash = pairHash(hashOf(first), hashOf(second));
    const cells = await loadSlice(slicePath(sliceOf(hash, manifest.slices)));
    return (page) => mayHavePair(cells[page] ?? "", hash, manifest.slices);
  }

  async function page(number: number): Promise<StoredPage> {
    const first = manifest.chunks[rangeOf(manifest.chunks, number)] as number;
    const pages = await loadChunk(chunkPath(first));
    const stored = pages[number - first];
    if (!stored) throw new Error("The search index has changed since it was opened.");
    return stored;
  }

  return { manifest, value, startingWith, pair, page };
}

/** Each encoded posting is the gap from the page before, and then one digit of weight. */
export function forEachPosting(encoded: string, visit: (page: number, weight: number) => void): void {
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
    visit(page, digitValue(encoded.charCodeAt(at++)));
  }
}

/** The pages of some encoded postings, each with its weight. */
export function pagesOf(...lists: string[]): Map<number, number> {
  const pages = new Map<number, number>();
  for (const encoded of lists) forEachPosting(encoded, (page, weight) => pages.set(page, weight));
  return pages;
}
