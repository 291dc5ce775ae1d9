// Finds phrases: first the pages that may have one, by its pairs of words, and then its places in their text.
import { remember } from "../model/plain-data.js";
import { IN_TITLE, type StoredPage } from "./format.js";
import { forEachPosting, type IndexFiles, type PageTest } from "./index-files.js";
import type { Phrase } from "./parse-query.js";
import { forEachRunOf } from "./runs.js";
import { type Token, tokenize } from "./tokens.js";

export type TextRange = [start: number, end: number];
export type TokenReader = (text: string) => Token[];

/** A title's pairs are not in the index, so a title that has both words counts. */
async function loadPair(index: IndexFiles, first: string, second: string): Promise<PageTest> {
  const [inText, withFirst, withSecond] = await Promise.all([
    index.pair(first, second),
    titlesWith(index, first),
    titlesWith(index, second),
  ]);
  return (page) => inText(page) || (withFirst.has(page) && withSecond.has(page));
}

async function titlesWith(index: IndexFiles, term: string): Promise<Set<number>> {
  const pages = new Set<number>();
  forEachPosting(await index.value(term), (page, weight) => {
    if (weight & IN_TITLE) pages.add(page);
  });
  return pages;
}

/** Gives the share of the phrase's pairs that a page may have, from 0 to 1. A page with less than all lacks the phrase. */
export async function loadPairs(index: IndexFiles, phrase: Phrase): Promise<(page: number) => number> {
  const pairs = await Promise.all(
    phrase.slice(1).map((word, before) => loadPair(index, phrase[before] as string, word)),
  );
  return (page) => pairs.filter((mayHave) => mayHave(page)).length / Math.max(pairs.length, 1);
}

/** It remembers what it has read, so make one for each search. */
export function createTokenReader(): TokenReader {
  const tokensOfRun = remember(tokenize);
  return (text) => {
    const tokens: Token[] = [];
    forEachRunOf(text, (run, from) => {
      for (const { term, start, end, kind } of tokensOfRun(run)) {
        tokens.push({ term, start: from + start, end: from + end, kind });
      }
    });
    return tokens;
  };
}

/** Only the words count, whatever punctuation or line break lies between them. */
export function placesOf(phrase: Phrase, tokens: Token[]): TextRange[] {
  if (phrase.length === 0) return [];
  const words = tokens.filter(({ kind }) => kind === "word");
  const places: TextRange[] = [];
  words.forEach(({ start }, first) => {
    if (!phrase.every((term, at) => words[first + at]?.term === term)) return;
    const last = words[first + phrase.length - 1] as Token;
    places.push([start, last.end]);
  });
  return places;
}

export function hasPhrase([label, sections]: StoredPage, phrase: Phrase, read: TokenReader): boolean {
  const [, path, title, id] = label;
  const texts = [title, id, path, ...sections.flatMap(([, heading, text]) => [heading, text])];
  return texts.some((text) => placesOf(phrase, read(text)).length > 0);
}
