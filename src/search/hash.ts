// FNV-1a, which can be taken a character at a time while a text is read.

export const HASH_SEED = 0x811c9dc5 | 0;
export const mixHash = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01000193);

export function hashOf(text: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < text.length; at++) hash = mixHash(hash, text.charCodeAt(at));
  return hash;
}
