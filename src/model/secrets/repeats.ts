// Finds a secret again, in places where nothing else would show it to be one.
import type { Span } from "../span.js";
import { looksLikeReference, looksRandom } from "./values.js";

export type FindRepeats = (text: string) => Span[];

const SHORTEST_RANDOM = 8;
const SHORTEST_PLAIN = 16;
/** A value is known by this many of its characters, which bounds the work at each place in a text. */
const KNOWN_BY = 64;

/** A tree of the values' characters, so that the time does not grow with their number. */
interface Branch {
  readonly next: Map<number, Branch>;
  value?: string;
}

/** A password such as "postgres" is also an ordinary word, and marking that everywhere would hide the change. */
function isWorthFindingAgain(value: string): boolean {
  if (looksLikeReference(value)) return false;
  return value.length >= (looksRandom(value) ? SHORTEST_RANDOM : SHORTEST_PLAIN);
}

function addValue(root: Branch, value: string): void {
  let branch = root;
  for (let at = 0; at < Math.min(value.length, KNOWN_BY); at++) {
    const code = value.charCodeAt(at);
    const next = branch.next.get(code) ?? { next: new Map() };
    branch.next.set(code, next);
    branch = next;
  }
  branch.value = value;
}

/** How many characters of a value stand at `start`. Zero if none does. */
function lengthAt(root: Branch, text: string, start: number): number {
  let value = "";
  let branch = root.next.get(text.charCodeAt(start));
  for (let at = start + 1; branch; at++) {
    value = branch.value ?? value;
    branch = branch.next.get(text.charCodeAt(at));
  }
  let length = Math.min(value.length, KNOWN_BY);
  while (length < value.length && value[length] === text[start + length]) length++;
  return length;
}

export function repeatFinder(secrets: readonly string[]): FindRepeats {
  const root: Branch = { next: new Map() };
  for (const secret of new Set(secrets)) if (isWorthFindingAgain(secret)) addValue(root, secret);
  if (root.next.size === 0) return () => [];
  return (text) => {
    const spans: Span[] = [];
    for (let start = 0; start < text.length; ) {
      const length = lengthAt(root, text, start);
      if (length > 0) spans.push({ start, end: start + length });
      start += Math.max(length, 1);
    }
    return spans;
  };
}
