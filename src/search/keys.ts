// Text folding, and the index keys for filters and exact names. No word starts with their punctuation.
import { hashOf } from "./hash.js";

export type FilterName = "type" | "status";

const NOT_ASCII = /[\u0080-\uffff]/;
const UNDECOMPOSED: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Drops case, accents and width. Recomposing keeps Hangul syllables and voiced kana whole. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßæœøłđıς]/g, (letter) => UNDECOMPOSED[letter] ?? letter)
    .normalize("NFC");
}

export function filterKey(name: FilterName, value: string): string {
  const words = fold(value).trim();
  return `!${name}:${words.replace(/[\s_-]+/g, "-")}`;
}

/** A hash stands for the name, as whole titles would double the size of the dictionary. */
export function exactKey(name: string): string {
  const text = fold(name)
    .replace(/[\s`"“”]+/g, " ")
    .trim();
  const digits = (hashOf(text) >>> 0).toString(36);
  return `$${digits}${text.length % 10}`;
}

/** `0040` and `40` have one key. */
export const numberKey = (digits: string): string => `%${Number(digits)}`;
