// Corrects typos against the site's words. These are listed by length, so a slip in any letter is found.
import type { Dictionary } from "./dictionary.js";
import { isSpellable, spellingKey } from "./format.js";

const MOST_CORRECTIONS = 6;
const SHORTEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_EDITS = 8;

/** The nearest other words: one edit away, or failing that two for a long word. */
export async function corrections(dictionary: Dictionary, typed: string): Promise<string[]> {
  if (typed.length < SHORTEST_CORRECTED || !isSpellable(typed)) return [];
  let found = await wordsWithin(dictionary, typed, 1);
  if (found.length === 0 && typed.length >= SHORTEST_WITH_TWO_EDITS) found = await wordsWithin(dictionary, typed, 2);
  // The first letter is the one least often mistyped.
  const sameStart = found.filter((word) => word[0] === typed[0]);
  const others = found.filter((word) => word[0] !== typed[0]);
  return [...sameStart, ...others].slice(0, MOST_CORRECTIONS);
}

/** The site's other words within that many edits, those nearest in length first. */
async function wordsWithin(dictionary: Dictionary, typed: string, edits: number): Promise<string[]> {
  const lengths = [typed.length];
  for (let change = 1; change <= edits; change++) lengths.push(typed.length + change, typed.length - change);
  const lists = await Promise.all(lengths.map((length) => dictionary.value(spellingKey(length))));
  const found: string[] = [];
  lengths.forEach((length, which) => {
    const list = lists[which] as string;
    for (let at = 0; at < list.length; at += length) {
      const word = list.slice(at, at + length);
      if (word !== typed && isWithin(typed, 0, word, 0, edits)) found.push(word);
    }
  });
  return found;
}

/** Whether that many insertions, deletions, replacements or swaps of neighbours turn one tail into the other. */
function isWithin(a: string, fromA: number, b: string, fromB: number, edits: number): boolean {
  let atA = fromA;
  let atB = fromB;
  while (atA < a.length && a[atA] === b[atB]) {
    atA++;
    atB++;
  }
  if (atA === a.length || atB === b.length) return a.length - atA + b.length - atB <= edits;
  if (edits === 0) return false;
  const editsLeft = edits - 1;
  const areSwapped = a[atA] === b[atB + 1] && a[atA + 1] === b[atB];
  return (
    isWithin(a, atA + 1, b, atB + 1, editsLeft) ||
    isWithin(a, atA + 1, b, atB, editsLeft) ||
    isWithin(a, atA, b, atB + 1, editsLeft) ||
    (areSwapped && isWithin(a, atA + 2, b, atB + 2, editsLeft))
  );
}
