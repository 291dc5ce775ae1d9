// Lists that script can filter. The page holds every row, so it reads without script.
import { sortNaturally } from "../../model/order.js";
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { SelectView } from "../views/site.js";
import type { Marked } from "../views/site-tasks.js";

/** Something to filter by, such as a document's owner. */
export interface Facet<Row> {
  /** Its key in the URL. */
  readonly name: string;
  readonly of: (row: Row) => string | undefined | readonly string[];
  readonly label?: (value: string) => string;
}

/** The end of a URL that opens a list with one filter set, such as `?tag=retries`. */
export const filterQuery = (facet: string, value: string): string =>
  `?${facet}=${encodeURIComponent(value.toWellFormed())}`;

/** For each value of the facet, the indexes of the rows that have it. */
function rowsByValue<Row>(rows: readonly Row[], facet: Facet<Row>): Map<string, Set<number>> {
  const byValue = new Map<string, Set<number>>();
  for (const [index, row] of rows.entries()) {
    const found = facet.of(row) ?? [];
    const values = typeof found === "string" ? [found] : found;
    for (const value of values) {
      const indexes = byValue.get(value) ?? new Set();
      indexes.add(index);
      byValue.set(value, indexes);
    }
  }
  return byValue;
}

/** Gives the form, and the rows, each with the numbers of the options that it matches. */
export function filterable<Row extends object>(
  rows: readonly Row[],
  noun: string,
  facets: readonly Facet<Row>[],
): { form: Html; rows: Marked<Row>[] } {
  const marks = rows.map((): number[] => []);
  const selects: SelectView[] = [];
  let mark = 0;
  for (const facet of facets) {
    const options = [];
    for (const [value, indexes] of sortNaturally(rowsByValue(rows, facet), ([value]) => value)) {
      for (const index of indexes) marks[index]?.push(mark);
      options.push({ value, label: facet.label?.(value) ?? value, amount: indexes.size, mark });
      mark += 1;
    }
    // A filter that every row matches is of no use, but it stays in the form since a URL may still name it.
    const hidden = options.every(({ amount }) => amount === rows.length);
    if (options.length > 0) selects.push({ name: facet.name, options, hidden });
  }
  return {
    form: renderTemplate("site/filters", { selects, noun }),
    rows: rows.map((row, index) => ({ ...row, marks: marks[index]?.join(" ") ?? "" })),
  };
}
