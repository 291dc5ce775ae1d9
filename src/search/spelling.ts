// Corrects typos against the site's words. These are listed by length, so a slip in any letter is found.
import SearchableMap from "minisearch/SearchableMap";
import { isSpellable, spellingKey } from "./format.js";
import type { IndexFiles } from "./index-files.js";

const MOST_CORRECTIONS = 6;
const SHORTEST_CORRECTED = 4;
const SHORTEST_WITH_TWO_SLIPS = 8;

async function wordsOfLengths(index: IndexFiles, lengths: number[]): Promise<SearchableMap<boolean>> {
  const words = new SearchableMap<boolean>();
  const lists = await Promise.all(lengths.map((length) => index.value(spellingKey(length))));
  lengths.forEach((length, which) => {
    const list = lists[which] as string;
    for (let at = 0; at < list.length; at += length) words.set(list.slice(at, at + length), true);
  });
  return words;
}

const lettersOf = (word: string): string => [...word].sort().join("");

/** The nearest other words: one slip away, or failing that two for a long word. */
export async function corrections(index: IndexFiles, typed: string): Promise<string[]> {
  if (typed.length < SHORTEST_CORRECTED || !isSpellable(typed)) return [];
  const allowsTwo = typed.length >= SHORTEST_WITH_TWO_SLIPS;
  const changes = allowsTwo ? [-2, -1, 0, 1, 2] : [-1, 0, 1];
  const words = await wordsOfLengths(
    index,
    changes.map((change) => typed.length + change),
  );
  const near = [...words.fuzzyGet(typed, 2)].filter(([word]) => word !== typed);
  // Two letters that changed places are two edits, but one slip.
  const oneSlip = near.filter(([word, [, edits]]) => edits === 1 || lettersOf(word) === lettersOf(typed));
  const found = (oneSlip.length === 0 && allowsTwo ? near : oneSlip).map(([word]) => word);
  // The first letter is the one least often mistyped.
  const sameStart = found.filter((word) => word[0] === typed[0]);
  const others = found.filter((word) => word[0] !== typed[0]);
  return [...sameStart, ...others].slice(0, MOST_CORRECTIONS);
}
