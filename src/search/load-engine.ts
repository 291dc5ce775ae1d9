// Gives MiniSearch the part of the index that a query's words can reach.
import MiniSearch, { type AsPlainObject } from "minisearch";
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

/** `mask` gives the bits of a posting's weight that belong to the field. */
const FIELDS = [
  { name: "title", boost: 5, mask: IN_TITLE },
  { name: "keywords", boost: 3, mask: IN_KEYWORDS },
  { name: "headings", boost: 1.5, mask: IN_HEADING },
  { name: "body", boost: 1, mask: BODY_MASK },
];

type FieldCounts = AsPlainObject["index"][number][1];

/** The term under which all forms of a word are counted together. No word starts with its sign. */
export const stemTerm = ({ term }: WordTerms): string => `~${term}`;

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

export function loadEngine(manifest: IndexManifest, words: WordTerms[]): MiniSearch {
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
  return MiniSearch.loadJS(stored, {
    fields: FIELDS.map(({ name }) => name),
    tokenize: (term) => [term],
    searchOptions: { boost: Object.fromEntries(FIELDS.map(({ name, boost }) => [name, boost])) },
  });
}
