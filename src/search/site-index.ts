// Merges the pages' indexes into the data files under search/: a manifest, term shards, pair slices and text chunks.
import { DATA_CALLBACK, dataScript } from "../model/data-script.js";
import { compareText } from "../model/order.js";
import { groupBy } from "../model/plain-data.js";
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
import { cutSlices } from "./pairs.js";
import { invert } from "./postings.js";
import { cutShards } from "./shards.js";

export interface IndexedPage extends Label {
  readonly index: PageIndex;
  /** It ranks lower, as an old version, a rejected decision or a source file does. */
  readonly isSidelined?: boolean;
  /** The paths of the pages in force that have taken its place. */
  readonly successors?: readonly string[];
}

interface IndexFile {
  path: string;
  content: string;
}

const CHUNK_SIZE = 48_000;

const dataFile = (path: string, value: unknown): IndexFile => ({ path, content: dataScript(path, value) });
const lengthDigit = (words: number): string => String.fromCharCode(digitCode(scaleLength(words)));

export function buildIndex(unsorted: IndexedPage[]): IndexFile[] {
  const pages = unsorted.toSorted((a, b) => compareText(a.url, b.url));
  const parts = pages.map((page) => ({ label: indexLabel(page), index: page.index }));
  const { bounds, shards } = cutShards(invert(parts.map(({ label, index }) => [label, index])));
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
    dataFile(MANIFEST_PATH, manifest),
    ...shards.map((shard, number) => dataFile(shardPath(number), shard)),
    ...slices.map((slice, number) => dataFile(slicePath(number), slice)),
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
  const bounds: number[] = [];
  const bodies: string[] = [];
  pages.forEach((page, number) => {
    const { url, path, title, id = "", type = "", status = "", index } = page;
    const label: StoredLabel = [url, path, title, id, type, status, sharingTitle.has(page) ? 1 : 0];
    const entry = `[${JSON.stringify(label)},${index.stored}]`;
    const open = bodies.at(-1);
    if (open !== undefined && open.length + entry.length <= CHUNK_SIZE) {
      bodies[bodies.length - 1] = `${open},${entry}`;
    } else {
      bodies.push(entry);
      bounds.push(number);
    }
  });
  // The pages are JSON already, so this spells out what `dataScript` would write.
  const files = bodies.map((body, chunk): IndexFile => {
    const path = chunkPath(chunk);
    return { path, content: `${DATA_CALLBACK}(${JSON.stringify(path)},[${body}]);\n` };
  });
  return { bounds, files };
}
