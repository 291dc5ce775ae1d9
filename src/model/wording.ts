// Phrases that messages and pages share.
import { distance } from "fastest-levenshtein";

/** Such as "1,200", in every locale. */
export const withCommas = (amount: number): string => String(amount).replace(/\B(?=(\d{3})+$)/g, ",");

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  const word = amount === 1 ? noun : plural;
  return `${withCommas(amount)} ${word}`;
}

export function sentenceCase(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/[_-]/g, " ");
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // Drops the last word if it is short, since it may be cut, and never leaves half of a surrogate pair.
  const start = text.slice(0, length - 1).replace(/\s+\S{0,20}$|[\ud800-\udbff]$/, "");
  return `${start}…`;
}

/** The share of a file's name that may be mistyped, for the file still to be suggested. */
export const MOST_MISTYPED = 0.2;

/** The candidate that `typed` is most likely a slip for, if any is within `tolerance` of its length. */
export function nearest(typed: string, candidates: Iterable<string>, tolerance = 0.34): string | undefined {
  const wanted = typed.toLowerCase();
  let best: string | undefined;
  let limit = Math.max(1, Math.floor(wanted.length * tolerance)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - wanted.length) >= limit) continue;
    const cost = distance(wanted, candidate.toLowerCase());
    if (cost < limit) {
      best = candidate;
      limit = cost;
    }
  }
  return best;
}

/** `adr-12` is no slip for `adr-13`: where only the numbers differ, it is another thing. */
export function likelySlip(typed: string, candidates: Iterable<string>, tolerance?: number): string | undefined {
  const guess = nearest(typed, candidates, tolerance);
  const sameWithout = (digits: RegExp): boolean => typed.replace(digits, "") === guess?.replace(digits, "");
  const onlyNumbersDiffer = sameWithout(/\d+/g);
  const onlyLeadingZerosDiffer = sameWithout(/(?<!\d)0+(?=\d)/g);
  return onlyNumbersDiffer && !onlyLeadingZerosDiffer ? undefined : guess;
}

/** A fix that names the nearest valid value, where there is one. */
export function suggest(typed: string, candidates: Iterable<string>, otherwise: string): string {
  const guess = likelySlip(typed, candidates);
  return guess === undefined ? otherwise : `Did you mean "${guess}"?`;
}

/** The first few of a list, and how many more there are. */
export function listSome(items: readonly string[], most = 5): string {
  const listed = items.slice(0, most).join(", ");
  const others = items.length - most;
  return others > 0 ? `${listed} and ${count(others, "more", "more")}` : listed;
}

/** A name made of lower-case letters and digits, for an id or a folder. */
export function slugOf(text: string, separator: string, length = 40): string {
  const withoutAccents = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  const [first = "", ...others] = withoutAccents.match(/[\p{L}\p{N}]+/gu) ?? [];
  // The first word is cut to fit. The name ends before a later one that does not fit.
  let slug = [...first].slice(0, length).join("");
  for (const word of others) {
    if (slug.length + word.length >= length) break;
    slug += separator + word;
  }
  return slug.normalize("NFC");
}

const COMPARED_CHARACTERS = 1000;

/** The letters and digits of a heading or a label, whatever decorates them. */
export const wordsKey = (text: string): string => slugOf(text, "-", COMPARED_CHARACTERS);

export function sameWords(left: string | undefined, right: string): boolean {
  return left !== undefined && wordsKey(left) === wordsKey(right);
}

/** A word with any signs that end it, as in "C++" and "C#"; the dot of ".NET"; or a currency. Other signs only decorate. */
const PART_OF_NAME = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:[+#♯*]+(?!\p{L}))?|(?<!\S)\.(?=\p{L})|\p{Sc}/gu;
/** In other scripts a mark makes another letter, as in "バ" and "パ". */
const LATIN_ACCENTS = /(\p{Script=Latin})\p{M}+/gu;

/** What all spellings of a name share, such as "Dead letters" and "dead-letters". */
export function nameKey(name: string): string {
  const folded = name.normalize("NFKD").toLowerCase().replace(LATIN_ACCENTS, "$1");
  return folded.match(PART_OF_NAME)?.join(" ") ?? name;
}

export function sameName(left: string | undefined, right: string): boolean {
  return left !== undefined && nameKey(left) === nameKey(right);
}

/** `word` as a shell must be given it, for a command that a message tells the user to run. */
export function shellWord(word: string): string {
  if (/^[\w@./-]+$/.test(word)) return word;
  const escaped = word.replaceAll("'", "'\\''");
  return `'${escaped}'`;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ");
