// Scores pages with MiniSearch, on an index that holds nothing but the query's postings.
import MiniSearch, { type AsPlainObject } from "minisearch";
import type { Postings } from "./dictionary.js";
import { BODY_COUNTS, BODY_MASK, digitValue, IN_HEADING, IN_KEYWORDS, IN_TITLE, unscaleLength } from "./format.js";
import type { TermMatch } from "./matches.js";

const BOOSTS = { title: 5, keywords: 3, headings: 1.5, body: 1 };
const FIELDS = Object.keys(BOOSTS);
/** The bits of a weight that belong to each of FIELDS. */
const FIELD_MASKS = [IN_TITLE, IN_KEYWORDS, IN_HEADING, BODY_MASK];
const NEAR_BOOST = 0.4;

/** A length for each of FIELDS. Those of keywords and headings are not stored, and count as 1. */
const fieldLengths = (title: number, body: number): number[] => [title, 1, 1, body];

/** The candidates' lengths and the whole site's average, as MiniSearch stores them. */
function describePages(lengths: string, pages: Set<number>) {
  const documentCount = lengths.length / 2;
  const lengthAt = (at: number) => unscaleLength(digitValue(lengths.charCodeAt(at)));
  const documentIds: AsPlainObject["documentIds"] = {};
  const fieldLength: AsPlainObject["fieldLength"] = {};
  let titleTotal = 0;
  let bodyTotal = 0;
  for (let page = 0; page < documentCount; page++) {
    const title = lengthAt(2 * page);
    const body = lengthAt(2 * page + 1);
    titleTotal += title;
    bodyTotal += body;
    if (!pages.has(page)) continue;
    documentIds[page] = page;
    fieldLength[page] = fieldLengths(title, body);
  }
  const averageFieldLength = fieldLengths(titleTotal / documentCount, bodyTotal / documentCount);
  return { documentCount, documentIds, fieldLength, averageFieldLength };
}

export function scorePages(lengths: string, words: TermMatch[], pages: Set<number>): Map<number, number> {
  if (words.length === 0 || pages.size < 2) return new Map();
  const documents = describePages(lengths, pages);
  const pageCount = documents.documentCount;

  // Only candidates are loaded, so MiniSearch cannot see how rare a term is on the whole site: a boost says so.
  // Each list of postings is a term of its own, named by its position in `index` and `boosts`.
  const index: AsPlainObject["index"] = [];
  const boosts: number[] = [];
  const add = (postings: Postings, siteCount: number, boost: number, skipped?: Postings) => {
    for (const { field, counts, size } of countsByField(postings, pages, skipped)) {
      index.push([String(index.length), { [field]: counts }]);
      boosts.push((boost * rarity(siteCount, pageCount)) / rarity(size, pageCount));
    }
  };
  for (const { exact, near } of words) {
    add(exact, exact.size, 1);
    add(near, Math.min(pageCount, exact.size + near.size), NEAR_BOOST, exact);
  }

  const engine = MiniSearch.loadJS(
    {
      ...documents,
      nextId: pageCount,
      fieldIds: Object.fromEntries(FIELDS.map((name, field) => [name, field])),
      storedFields: {},
      dirtCount: 0,
      index,
      serializationVersion: 2,
    },
    { fields: FIELDS },
  );
  const results = engine.search(index.map(([term]) => term).join(" "), {
    boost: BOOSTS,
    boostTerm: (term) => boosts[Number(term)] ?? 1,
  });
  // MiniSearch multiplies by the number of terms matched, but every candidate matches every word.
  return new Map(results.map((result) => [result.id, result.score / result.queryTerms.length]));
}

/** BM25's inverse document frequency. */
function rarity(count: number, pageCount: number): number {
  return Math.log(1 + (pageCount - count + 0.5) / (count + 0.5));
}

/** For each field in use: the candidates' counts, leaving out pages that `skipped` has in that field. */
function* countsByField(postings: Postings, pages: Set<number>, skipped?: Postings) {
  for (const [field, mask] of FIELD_MASKS.entries()) {
    const counts: Record<number, number> = {};
    let size = 0;
    postings.forEach((weight, page) => {
      if (!(weight & mask) || !pages.has(page)) return;
      const skippedWeight = skipped?.get(page) ?? 0;
      if (skippedWeight & mask) return;
      counts[page] = mask === BODY_MASK ? (BODY_COUNTS[weight & mask] as number) : 1;
      size++;
    });
    if (size > 0) yield { field, counts, size };
  }
}
