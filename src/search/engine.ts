// Has MiniSearch match and score the pages. It gets the part of the index that the query's words can reach.
import MiniSearch, { type AsPlainObject, type Query as EngineQuery } from "minisearch";
import {
  BODY_COUNTS,
  BODY_MASK,
  digitValue,
  IN_HEADING,
  IN_KEYWORDS,
  IN_TITLE,
  type IndexManifest,
  unscaleLength,
} from "./format.js";
import { forEachPosting } from "./index-files.js";
import type { WordTerms } from "./word-terms.js";

export interface Match {
  readonly page: number;
  readonly score: number;
  /** Its title has every word, in some form. */
  readonly isInTitle: boolean;
}

/** `mask` gives the bits of a posting's weight that belong to the field. */
const FIELDS = [
  { name: "title", boost: 5, mask: IN_TITLE },
  { name: "keywords", boost: 3, mask: IN_KEYWORDS },
  { name: "headings", boost: 1.5, mask: IN_HEADING },
  { name: "body", boost: 1, mask: BODY_MASK },
];
/** What a match adds, where any form of the word adds 1. A completion adds about half of what the word as typed does. */
const AS_TYPED_BOOST = 0.3;
const GUESS_BOOST = 0.4;
const COMPLETION_WEIGHT = 0.5;

type FieldCounts = AsPlainObject["index"][number][1];

/** The term under which all forms of a word are counted together. No word starts with its sign. */
const stemTerm = ({ term }: WordTerms): string => `~${term}`;

function countsOf(lists: Iterable<string>): FieldCounts {
  const fields: FieldCounts = {};
  function add(page: number, weight: number): void {
    FIELDS.forEach(({ mask }, field) => {
      if (!(weight & mask)) return;
      const count = mask === BODY_MASK ? (BODY_COUNTS[weight & mask] as number) : 1;
      fields[field] ??= {};
      fields[field][page] = (fields[field][page] ?? 0) + count;
    });
  }
  for (const encoded of lists) forEachPosting(encoded, add);
  return fields;
}

/** The lengths of keywords and headings are not stored, and count as 1. */
function fieldLengths({ lengths }: IndexManifest): number[][] {
  const lengthAt = (at: number): number => unscaleLength(digitValue(lengths.charCodeAt(at)));
  return Array.from({ length: lengths.length / 2 }, (_, page) => [lengthAt(2 * page), 1, 1, lengthAt(2 * page + 1)]);
}

function loadEngine(manifest: IndexManifest, words: WordTerms[]): MiniSearch {
  const terms = new Map(words.flatMap((word) => [...word.forms, ...word.related, ...word.corrections]));
  const lengths = fieldLengths(manifest);
  const average = (field: number): number =>
    lengths.reduce((sum, page) => sum + (page[field] ?? 0), 0) / lengths.length;
  const stored: AsPlainObject = {
    serializationVersion: 2,
    documentCount: lengths.length,
    nextId: lengths.length,
    documentIds: Object.fromEntries(lengths.map((_, page) => [page, page])),
    fieldIds: Object.fromEntries(FIELDS.map(({ name }, field) => [name, field])),
    fieldLength: Object.fromEntries(lengths.entries()),
    averageFieldLength: FIELDS.map((_, field) => average(field)),
    storedFields: {},
    index: [
      ...[...terms].map(([term, encoded]): [string, FieldCounts] => [term, countsOf([encoded])]),
      ...words.map((word): [string, FieldCounts] => [stemTerm(word), countsOf(word.forms.values())]),
    ],
  };
  return MiniSearch.loadJS(stored, { fields: FIELDS.map(({ name }) => name), tokenize: (term) => [term] });
}

function queryOf(word: WordTerms): EngineQuery {
  const { term, parts, isPrefix, corrections } = word;
  return {
    combineWith: "OR",
    queries: [
      stemTerm(word),
      { queries: [term], prefix: isPrefix, boostTerm: () => AS_TYPED_BOOST },
      { queries: parts, prefix: isPrefix, boostTerm: () => GUESS_BOOST, combineWith: "AND" },
      { queries: [...corrections.keys()], boostTerm: () => GUESS_BOOST },
    ],
  };
}

/** The pages that have every word. With no words, that is all of them. */
export function matchPages(manifest: IndexManifest, words: WordTerms[]): Match[] {
  const engine = loadEngine(manifest, words);
  const query: EngineQuery =
    words.length > 0 ? { combineWith: "AND", queries: words.map(queryOf) } : MiniSearch.wildcard;
  const boost = Object.fromEntries(FIELDS.map((field) => [field.name, field.boost]));
  const results = engine.search(query, { boost, weights: { prefix: COMPLETION_WEIGHT, fuzzy: 0 } });
  const inTitle = new Set(engine.search(query, { fields: ["title"] }).map(({ id }) => id));
  // MiniSearch multiplies a score by the number of terms that matched, which here are only ways to match the same words.
  return results.map(({ id, score, queryTerms }) => ({
    page: id,
    score: score / (queryTerms.length || 1),
    isInTitle: inTitle.has(id),
  }));
}
