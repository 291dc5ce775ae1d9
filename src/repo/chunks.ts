// Reads a file of any size a piece at a time.
import { closeSync, constants, openSync, readSync } from "node:fs";
import { sharedBytes } from "../model/shared-bytes.js";

const CHUNK_BYTES = 1024 * 1024;

/** The bytes from `start` up to `end`, or as many as there are. A link that has taken the file's place is not followed. */
export function* chunksOf(absolute: string, start: number, end: number): Generator<Buffer, void> {
  const file = openSync(absolute, constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    for (let at = start; at < end; ) {
      const chunk = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - at));
      const length = readSync(file, chunk, 0, chunk.length, at);
      if (length === 0) return;
      at += length;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(file);
  }
}

/** Up to `size` bytes, in memory that threads share. */
export function readShared(absolute: string, size: number): Buffer {
  const file = openSync(absolute, constants.O_RDONLY);
  try {
    const bytes = sharedBytes(size);
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}

/** Whether two files of this size hold the same bytes. */
export function haveSameBytes(left: string, right: string, size: number): boolean {
  let at = 0;
  for (const chunk of chunksOf(left, 0, size)) {
    const other = Buffer.concat([...chunksOf(right, at, at + chunk.length)]);
    if (!chunk.equals(other)) return false;
    at += chunk.length;
  }
  return true;
}
