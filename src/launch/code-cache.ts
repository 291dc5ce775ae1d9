// The file that holds V8's compiled code. V8 trusts the bytes that it is given, and crashes on damaged ones.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { attempt } from "../model/attempt.js";
import { replaceFile } from "../repo/replace-file.js";

export interface CodeCache {
  /** The code of each chunk, by its name. */
  readonly chunks: ReadonlyMap<string, Buffer>;
  /** How many runs have added to it. */
  readonly runs: number;
}

interface Contents {
  readonly runs: number;
  readonly sizes: readonly (readonly [name: string, size: number])[];
}

// The file is a checksum of all that follows, a line of JSON with the contents, and the code of one chunk after another.
const CHECKSUM_BYTES = 4;

/** Undefined if the file is missing, unreadable or damaged. */
export function readCodeCache(file: string): CodeCache | undefined {
  const bytes = attempt(() => readFileSync(file));
  if (!bytes || bytes.length <= CHECKSUM_BYTES) return undefined;
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(CHECKSUM_BYTES))) return undefined;
  let start = bytes.indexOf("\n", CHECKSUM_BYTES) + 1;
  const { runs, sizes }: Contents = JSON.parse(bytes.toString("utf8", CHECKSUM_BYTES, start));
  const chunks = new Map<string, Buffer>();
  for (const [name, size] of sizes) {
    chunks.set(name, bytes.subarray(start, start + size));
    start += size;
  }
  return { chunks, runs };
}

export function writeCodeCache(file: string, { chunks, runs }: CodeCache): void {
  const contents: Contents = { runs, sizes: [...chunks].map(([name, code]) => [name, code.length]) };
  const heading = Buffer.from(`${JSON.stringify(contents)}\n`);
  const bytes = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), heading, ...chunks.values()]);
  bytes.writeUInt32LE(crc32(bytes.subarray(CHECKSUM_BYTES)), 0);
  // In a folder that cannot be written, each run compiles the bundle.
  attempt(() => replaceFile(file, bytes));
}
