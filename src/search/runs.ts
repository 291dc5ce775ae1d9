// The fast first cut of text into runs, such as `Queue` or `task_07.md`, whose terms can then be worked out once each.
import { HASH_SEED, mixHash } from "./string-table.js";

const OTHER = 0;
const LETTER = 1;
/** Part of a run only between two letters. */
const CONNECTOR = 2;
/** Part of a run that has begun, as in `C++` and `C#`. */
const SIGN = 3;
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (/[a-z0-9]/i.test(character)) return LETTER;
  if ("+#".includes(character)) return SIGN;
  return "-_./".includes(character) ? CONNECTOR : OTHER;
});

/** All of Unicode beyond ASCII passes for a letter here; the tokenizer looks closer. */
const kindOf = (code: number): number => (code < 128 ? (KINDS[code] as number) : LETTER);

function goesOn(text: string, at: number, kind: number): boolean {
  if (kind === CONNECTOR) return at + 1 < text.length && kindOf(text.charCodeAt(at + 1)) === LETTER;
  return kind === SIGN;
}

type RunVisitor = (text: string, start: number, end: number, hash: number) => void;

export function forEachRun(text: string, visit: RunVisitor): void {
  const length = text.length;
  for (let at = 0; at < length; at++) {
    const first = text.charCodeAt(at);
    if (kindOf(first) !== LETTER) continue;
    const start = at;
    let hash = mixHash(HASH_SEED, first);
    for (at++; at < length; at++) {
      const code = text.charCodeAt(at);
      const kind = kindOf(code);
      if (kind !== LETTER && !goesOn(text, at, kind)) break;
      hash = mixHash(hash, code);
    }
    visit(text, start, at, hash);
  }
}
