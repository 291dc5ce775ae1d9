// Merges the pages' indexes into the data files under search/: a manifest, term shards, pair slices and text chunks.
import { aroundData } from "../model/data-script.js";
import { compareText } from "../model/order.js";
import { groupBy } from "../model/plain-data.js";
import { joinBytes } from "../model/shared-bytes.js";
import {
  chunkPath,
  digitCode,
  type IndexManifest,
  MANIFEST_PATH,
  type StoredLabel,
  scaleLength,
  shardPath,
  slicePath,
} from "./format.js";
import { exactKey } from "./keys.js";
import { indexLabel, type Label } from "./label.js";
import type { PageIndex } from "./page-index.js";
import { cutSlices } from "./pair-filters.js";
import { createVocabulary, invert, type Postings, type Vocabulary } from "./postings.js";
import { cutShards } from "./shards.js";

export interface ListedPage extends Label {
  /** It ranks lower, as an old version, a rejected decision or a source file does. */
  readonly isSidelined?: boolean;
  /** The paths of the pages in force that have taken its place. */
  readonly successors?: readonly string[];
}

interface IndexedPage extends ListedPage {
  readonly index: PageIndex;
  readonly postings: Postings;
}

export interface IndexFile {
  readonly path: string;
  readonly content: Uint8Array;
}

const CHUNK_SIZE = 48_000;

/** The parts, end to end, are the value's JSON. */
function dataFile(path: string, json: readonly (string | Uint8Array)[]): IndexFile {
  const [opening, closing] = aroundData(path);
  return { path, content: joinBytes([opening, ...json, closing]) };
}

const lengthDigit = (words: number): string => String.fromCharCode(digitCode(scaleLength(words)));

/**
 * Half of the work needs only the pages' own shares, by their paths, and so can be done while the repository is validated.
 * It gives the function that does the rest.
 */
export function startIndex(indexes: ReadonlyMap<string, PageIndex>): (pages: readonly ListedPage[]) => IndexFile[] {
  const vocabulary = createVocabulary();
  const shares = new Map(
    [...indexes].map(([path, index]) => [path, { index, postings: vocabulary.number(index.counts) }]),
  );
  vocabulary.sorted();
  return (listed) => {
    const pages = listed.flatMap((page) => {
      const share = shares.get(page.path);
      return share ? { ...page, ...share } : [];
    });
    return indexFiles(
      pages.sort((a, b) => compareText(a.url, b.url)),
      vocabulary,
    );
  };
}

function indexFiles(pages: IndexedPage[], vocabulary: Vocabulary): IndexFile[] {
  const parts = pages.map((page) => ({ label: indexLabel(page), index: page.index, postings: page.postings }));
  const lists = parts.map(({ label, postings }) => [vocabulary.number(label.counts), postings]);
  const terms = vocabulary.sorted();
  const listOf = invert(lists, terms.length);
  const { bounds, shards } = cutShards(terms.map(([term, number]) => [term, listOf(number)]));
  const slices = cutSlices(pages.map(({ index }) => index.pairs));
  const chunks = cutChunks(pages);
  const manifest: IndexManifest = {
    shards: bounds,
    chunks: chunks.bounds,
    lengths: parts.map(({ label, index }) => lengthDigit(label.titleLength) + lengthDigit(index.length)).join(""),
    slices: slices.length,
    sidelined: pages.flatMap(({ isSidelined }, page) => (isSidelined ? page : [])),
    successors: numberSuccessors(pages),
  };
  return [
    dataFile(MANIFEST_PATH, [JSON.stringify(manifest)]),
    ...shards.map((shard, number) => dataFile(shardPath(number), [JSON.stringify(shard)])),
    ...slices.map((slice, number) => dataFile(slicePath(number), ['"', slice, '"'])),
    ...chunks.files,
  ];
}

function numberSuccessors(pages: IndexedPage[]): IndexManifest["successors"] {
  const numbers = new Map(pages.map(({ path }, page) => [path, page]));
  const numbered: IndexManifest["successors"] = {};
  pages.forEach(({ successors }, page) => {
    if (successors?.length) numbered[page] = successors.flatMap((path) => numbers.get(path) ?? []);
  });
  return numbered;
}

function cutChunks(pages: IndexedPage[]) {
  const namesakes = [...groupBy(pages, ({ title }) => exactKey(title)).values()];
  const sharingTitle = new Set(namesakes.filter((group) => group.length > 1).flat());
  const chunks: { first: number; size: number; json: (string | Uint8Array)[] }[] = [];
  pages.forEach((page, number) => {
    const { url, path, title, id = "", type = "", status = "", index } = page;
    const stored: StoredLabel = [url, path, title, id, type, status, sharingTitle.has(page) ? 1 : 0];
    const label = JSON.stringify(stored);
    const size = label.length + index.stored.length;
    const open = chunks.at(-1);
    if (open && open.size + size <= CHUNK_SIZE) {
      open.json.push(`],[${label},`, index.stored);
      open.size += size;
    } else {
      chunks.push({ first: number, size, json: [`[[${label},`, index.stored] });
    }
  });
  return {
    bounds: chunks.map(({ first }) => first),
    files: chunks.map(({ first, json }) => dataFile(chunkPath(first), [...json, "]]"])),
  };
}
