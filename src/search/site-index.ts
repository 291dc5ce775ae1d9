// Merges the pages' indexes into the data files under search/: a manifest, term shards and text chunks.
import { DATA_CALLBACK, dataScript } from "../model/data-script.js";
import { compareText } from "../model/order.js";
import {
  chunkPath,
  type IndexManifest,
  isSpellable,
  MANIFEST_PATH,
  type Shard,
  shardPath,
  spellingKey,
} from "./format.js";
import type { PageIndex } from "./page-index.js";
import { invert } from "./postings.js";

export interface IndexedPage {
  url: string;
  index: PageIndex;
}

interface IndexFile {
  path: string;
  content: string;
}

const SHARD_SIZE = 16_000;
const CHUNK_SIZE = 48_000;

export function buildIndex(unsorted: IndexedPage[]): IndexFile[] {
  const pages = unsorted.toSorted((a, b) => compareText(a.url, b.url));
  const dictionary = invert(pages.map((page) => page.index));
  const shards = cutShards(addSpellings(dictionary), dictionary);
  const chunks = cutChunks(pages);
  const manifest: IndexManifest = {
    shards: shards.bounds,
    chunks: chunks.bounds,
    lengths: pages.map((page) => page.index.lengths).join(""),
  };
  return [{ path: MANIFEST_PATH, content: dataScript(MANIFEST_PATH, manifest) }, ...shards.files, ...chunks.files];
}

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
function cutShards(keys: string[], dictionary: Map<string, string>) {
  const bounds = [""];
  const files: IndexFile[] = [];
  let first = 0;
  let values: string[] = [];
  let size = 0;
  const close = (end: number) => {
    const path = shardPath(files.length);
    const shard: Shard = [keys.slice(first, end).join(" "), values.join(" ")];
    files.push({ path, content: dataScript(path, shard) });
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
  return { bounds, files };
}

/** Each character that two keys share puts off a cut between them by half a shard, up to six characters. */
const sizeToCutAt = (shared: number): number => SHARD_SIZE * (1 + Math.min(shared, 6) / 2);

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}

function cutChunks(pages: IndexedPage[]) {
  const bounds: number[] = [];
  const bodies: string[] = [];
  pages.forEach(({ url, index }, page) => {
    const entry = `[${JSON.stringify(url)},${index.stored}]`;
    const open = bodies.at(-1);
    if (open !== undefined && open.length + entry.length <= CHUNK_SIZE) {
      bodies[bodies.length - 1] = `${open},${entry}`;
    } else {
      bodies.push(entry);
      bounds.push(page);
    }
  });
  // The pages are JSON already, so this spells out what `dataScript` would write.
  const files = bodies.map((body, chunk): IndexFile => {
    const path = chunkPath(chunk);
    return { path, content: `${DATA_CALLBACK}(${JSON.stringify(path)},[${body}]);\n` };
  });
  return { bounds, files };
}
