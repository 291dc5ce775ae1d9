// Loads the terms of the site that each word of a query may stand for.
import { stem } from "porter2";
import type { IndexFiles, Terms } from "./index-files.js";
import type { QueryWord } from "./parse-query.js";
import { corrections } from "./spelling.js";

export interface WordTerms extends QueryWord {
  /** The word itself and those with its stem, such as `retry` for `retries`. */
  forms: Terms;
  /** Its completions, and its parts with theirs. */
  related: Terms;
  corrections: Terms;
}

const ENGLISH = /^[a-z]{3,}$/;

function keep(terms: Terms, isWanted: (term: string) => boolean): Terms {
  return new Map([...terms].filter(([term]) => isWanted(term)));
}

async function lookUp(index: IndexFiles, terms: string[]): Promise<Terms> {
  const found = await Promise.all(terms.map(async (term) => [term, await index.value(term)] as const));
  return new Map(found.filter(([, postings]) => postings));
}

/** The index holds words as they are written, so stemming costs the build nothing. Words of one stem lie close together. */
export async function formsOf(index: IndexFiles, term: string): Promise<Terms> {
  if (!ENGLISH.test(term)) return lookUp(index, [term]);
  const root = stem(term);
  // A stem's last vowel may be spelt otherwise in the word: `retri` in `retry`, and `use` in `using`.
  const nearby = await index.startingWith(root.replace(/[ei]$/, ""));
  const forms = keep(nearby, (other) => stem(other) === root);
  return new Map([...forms, ...(await lookUp(index, [term]))]);
}

/** `C++` is another name than `C`, not a longer one. A joint adds no page to those of its first word. */
export async function completionsOf(index: IndexFiles, prefix: string): Promise<Terms> {
  return keep(await index.startingWith(prefix), (term) => !/[+#-]/.test(term.slice(prefix.length)));
}

export async function loadTerms(index: IndexFiles, word: QueryWord): Promise<WordTerms> {
  const prefixes = word.isPrefix ? [word.term, ...word.parts] : [];
  const [forms, ...related] = await Promise.all([
    word.isExact ? lookUp(index, [word.term]) : formsOf(index, word.term),
    lookUp(index, word.parts),
    ...prefixes.map((prefix) => completionsOf(index, prefix)),
  ]);
  return { ...word, forms, related: new Map(related.flatMap((terms) => [...terms])), corrections: new Map() };
}

export async function withCorrections(index: IndexFiles, word: WordTerms): Promise<WordTerms> {
  if (word.isExact) return word;
  return { ...word, corrections: await lookUp(index, await corrections(index, word.term)) };
}

export const isOnSite = ({ forms, related }: WordTerms): boolean => forms.size > 0 || related.size > 0;
