// The fast first cut of text into runs, such as `Queue` or `task_07.md`, whose terms can then be worked out once each.
import { HASH_SEED, mixHash } from "./hash.js";

const OTHER = 0;
const LETTER = 1;
/** Part of a run only between two letters. */
const CONNECTOR = 2;
/** Part of a run that has begun, as in `C++` and `C#`. */
const SIGN = 3;
const KINDS = Uint8Array.from({ length: 256 }, (_, code) => {
  const character = String.fromCharCode(code);
  // All of Unicode beyond ASCII passes for a letter here; the tokenizer looks closer.
  if (code >= 128 || /[a-z0-9]/i.test(character)) return LETTER;
  if ("+#".includes(character)) return SIGN;
  return "-_./".includes(character) ? CONNECTOR : OTHER;
});

function goesOn(codes: Uint8Array, at: number, length: number, kind: number): boolean {
  if (kind === CONNECTOR) return at + 1 < length && KINDS[codes[at + 1] as number] === LETTER;
  return kind === SIGN;
}

type RunVisitor = (start: number, end: number, hash: number) => void;

/** Of the first `length` codes. They are ASCII, and any from 128 up for the rest, as in UTF-8. */
export function forEachRun(codes: Uint8Array, length: number, visit: RunVisitor): void {
  for (let at = 0; at < length; at++) {
    const first = codes[at] as number;
    if (KINDS[first] !== LETTER) continue;
    const start = at;
    let hash = mixHash(HASH_SEED, first);
    for (at++; at < length; at++) {
      const code = codes[at] as number;
      const kind = KINDS[code] as number;
      if (kind !== LETTER && !goesOn(codes, at, length, kind)) break;
      hash = mixHash(hash, code);
    }
    visit(start, at, hash);
  }
}

/** The same for a string, with each run's place in it. */
export function forEachRunOf(text: string, visit: (run: string, start: number) => void): void {
  const codes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) codes[at] = Math.min(text.charCodeAt(at), 128);
  forEachRun(codes, codes.length, (start, end) => visit(text.slice(start, end), start));
}
