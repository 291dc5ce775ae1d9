// Merges the pages' indexes into the data files under search/: a manifest, term shards, pair slices and text chunks.
// The terms and the rest can be done by two threads. Each takes the pages in the same order, which gives their numbers.
import { aroundData } from "../model/data-script.js";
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
import { createVocabulary, invert } from "./postings.js";
import { cutShards } from "./shards.js";

export interface ListedPage extends Label {
  /** It ranks lower, as an old version, a rejected decision or a source file does. */
  readonly isSidelined?: boolean;
  /** The paths of the pages in force that have taken its place. */
  readonly successors?: readonly string[];
}

/** Each page's share, by its path. */
export type PageIndexes = ReadonlyMap<string, PageIndex>;

export interface IndexFile {
  readonly path: string;
  readonly content: Uint8Array;
}

/** Some of the files, and what the manifest says of them. */
export interface IndexPart<Keys extends keyof IndexManifest> {
  readonly files: IndexFile[];
  readonly manifest: Pick<IndexManifest, Keys>;
}

type TermsPart = IndexPart<"shards" | "lengths">;
type TextPart = IndexPart<"chunks" | "slices" | "sidelined" | "successors">;

const CHUNK_SIZE = 48_000;

/** The parts, end to end, are the value's JSON. */
function dataFile(path: string, json: readonly (string | Uint8Array)[]): IndexFile {
  const [opening, closing] = aroundData(path);
  return { path, content: joinBytes([opening, ...json, closing]) };
}

const lengthDigit = (words: number): string => String.fromCharCode(digitCode(scaleLength(words)));

function shareOf<Share>(shares: ReadonlyMap<string, Share>, { path }: ListedPage): Share {
  const share = shares.get(path);
  if (!share) throw new Error(`${path} is not indexed.`);
  return share;
}

/**
 * Half of this work needs only the pages' own shares, and so can be done while the repository is validated. It gives the
 * function that does the rest.
 */
export function startTerms(indexes: PageIndexes): (pages: readonly ListedPage[]) => TermsPart {
  const vocabulary = createVocabulary();
  const postings = new Map([...indexes].map(([path, { counts }]) => [path, vocabulary.number(counts)]));
  vocabulary.sorted();
  return (pages) => {
    const labelled = pages.map((page) => ({ page, label: indexLabel(page) }));
    const lists = labelled.map(({ page, label }) => [vocabulary.number(label.counts), shareOf(postings, page)]);
    const terms = vocabulary.sorted();
    const listOf = invert(lists, terms.length);
    const { bounds, shards } = cutShards(terms.map(([term, number]) => [term, listOf(number)]));
    const lengths = labelled.flatMap(({ page, label }) => [label.titleLength, shareOf(indexes, page).length]);
    return {
      files: shards.map((shard, number) => dataFile(shardPath(number), [JSON.stringify(shard)])),
      manifest: { shards: bounds, lengths: lengths.map(lengthDigit).join("") },
    };
  };
}

export function indexText(pages: readonly ListedPage[], indexes: PageIndexes): TextPart {
  const slices = cutSlices(pages.map((page) => shareOf(indexes, page).pairs));
  const chunks = cutChunks(pages, indexes);
  return {
    files: [...slices.map((slice, number) => dataFile(slicePath(number), ['"', slice, '"'])), ...chunks.files],
    manifest: {
      chunks: chunks.bounds,
      slices: slices.length,
      sidelined: pages.flatMap(({ isSidelined }, page) => (isSidelined ? page : [])),
      successors: numberSuccessors(pages),
    },
  };
}

export function manifestFile(terms: TermsPart, text: TextPart): IndexFile {
  const manifest: IndexManifest = { ...terms.manifest, ...text.manifest };
  return dataFile(MANIFEST_PATH, [JSON.stringify(manifest)]);
}

/** All of it, on one thread. */
export function buildIndex(pages: readonly ListedPage[], indexes: PageIndexes): IndexFile[] {
  const terms = startTerms(indexes)(pages);
  const text = indexText(pages, indexes);
  return [manifestFile(terms, text), ...terms.files, ...text.files];
}

function numberSuccessors(pages: readonly ListedPage[]): IndexManifest["successors"] {
  const numbers = new Map(pages.map(({ path }, page) => [path, page]));
  const numbered: IndexManifest["successors"] = {};
  pages.forEach(({ successors }, page) => {
    if (successors?.length) numbered[page] = successors.flatMap((path) => numbers.get(path) ?? []);
  });
  return numbered;
}

function cutChunks(pages: readonly ListedPage[], indexes: PageIndexes) {
  const namesakes = [...groupBy(pages, ({ title }) => exactKey(title)).values()];
  const sharingTitle = new Set(namesakes.filter((group) => group.length > 1).flat());
  const chunks: { first: number; size: number; json: (string | Uint8Array)[] }[] = [];
  pages.forEach((page, number) => {
    const { url, path, title, id = "", type = "", status = "" } = page;
    const index = shareOf(indexes, page);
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
