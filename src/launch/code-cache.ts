// The file that holds V8's compiled code. V8 trusts the bytes that it is given, and crashes on damaged ones.

import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { attempt } from "../model/attempt.js";
import { replaceFile } from "../repo/replace-file.js";

export interface CodeCache {
  readonly code: Buffer;
  /** How many runs have added to it. */
  readonly runs: number;
}

// The file is a checksum of all that follows, the number of runs, and the code.
const RUNS_OFFSET = 4;
const CODE_OFFSET = 8;

/** Undefined if the file is missing, unreadable or damaged. */
export function readCodeCache(file: string): CodeCache | undefined {
  const bytes = attempt(() => readFileSync(file));
  if (!bytes || bytes.length <= CODE_OFFSET) return undefined;
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(RUNS_OFFSET))) return undefined;
  return { code: bytes.subarray(CODE_OFFSET), runs: bytes.readUInt32LE(RUNS_OFFSET) };
}

export function writeCodeCache(file: string, { code, runs }: CodeCache): void {
  const bytes = Buffer.concat([Buffer.alloc(CODE_OFFSET), code]);
  bytes.writeUInt32LE(runs, RUNS_OFFSET);
  bytes.writeUInt32LE(crc32(bytes.subarray(RUNS_OFFSET)), 0);
  // In a folder that cannot be written, each run compiles the bundle.
  attempt(() => replaceFile(file, bytes));
}
