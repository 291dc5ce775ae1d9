// The bundle's file: a comment that says where each chunk lies, and then the chunks.
import { openSync, readSync } from "node:fs";

/** `start` counts bytes from the end of the comment. `line` is how many lines of the file come before the chunk. */
export type ChunkPlace = readonly [start: number, length: number, line: number];

export interface BundleContents {
  /** A hash of the code. V8 itself compares only the length of a source with that of its cached code. */
  readonly hash: string;
  readonly chunks: Readonly<Record<string, ChunkPlace>>;
}

export interface BundleFile {
  readonly path: string;
  readonly hash: string;
  /** Undefined for a name that is not a chunk's. */
  read(name: string): { source: string; line: number } | undefined;
}

/** The comment is `//`, JSON and a line end, within this many bytes. */
export const MOST_HEADING_BYTES = 32_768;

/** The file stays open, so that a thread which is running when casefile is upgraded keeps to one release. */
export function openBundle(path: string): BundleFile {
  const descriptor = openSync(path, "r");

  function readText(start: number, length: number): string {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString("latin1", 0, readSync(descriptor, bytes, 0, length, start));
  }

  const opening = readText(0, MOST_HEADING_BYTES);
  const codeStart = opening.indexOf("\n") + 1;
  if (opening[codeStart - 2] === "\r")
    throw new Error(`The line ends of ${path} were changed. Install casefile again.`);
  const { hash, chunks }: BundleContents = JSON.parse(opening.slice("//".length, codeStart));

  function read(name: string) {
    const place = chunks[name];
    if (!place) return undefined;
    const [start, length, line] = place;
    return { source: readText(codeStart + start, length), line };
  }

  return { path, hash, read };
}
