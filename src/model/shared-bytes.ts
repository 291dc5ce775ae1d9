// Bytes that every thread can read, so that a message which holds them copies nothing.

const BLOCK_BYTES = 1 << 18;

let block = new SharedArrayBuffer(0);
let used = 0;

/** Filled with zeros. Short ones are cut from one block, which is freed when all of them are. */
export function sharedBytes(length: number): Buffer {
  if (length > BLOCK_BYTES / 4) return Buffer.from(new SharedArrayBuffer(length));
  if (used + length > block.byteLength) {
    block = new SharedArrayBuffer(BLOCK_BYTES);
    used = 0;
  }
  used += length;
  return Buffer.from(block, used - length, length);
}

const lengthOf = (part: string | Uint8Array): number =>
  typeof part === "string" ? Buffer.byteLength(part) : part.length;

/** The parts end to end, with text as UTF-8. */
export function joinBytes(parts: readonly (string | Uint8Array)[]): Buffer {
  const joined = sharedBytes(parts.reduce((sum, part) => sum + lengthOf(part), 0));
  let at = 0;
  for (const part of parts) {
    if (typeof part === "string") {
      at += joined.write(part, at);
    } else {
      joined.set(part, at);
      at += part.length;
    }
  }
  return joined;
}
