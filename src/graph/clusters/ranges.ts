// Divides things that have only their names into ranges, as the volumes of an encyclopaedia do.
import { sortNaturally } from "../../model/order.js";
import { shorten } from "../../model/wording.js";
import { clamp } from "../geometry.js";
import { FEW_DOCUMENTS, FEW_PARTS } from "./cluster.js";

/** Such as `0042`, `2025-08-06` or `ADR-7`, at the start of a name. */
const NUMBER = /^(?:\p{L}+[-_ ]?)?\d+(?:[.-]\d+)*(?![\p{L}\d])/u;
const LONGEST_NAME = 20;

const shortName = (name: string): string => NUMBER.exec(name)?.[0] ?? shorten(name, LONGEST_NAME);

/** At least two ranges, of at least two items. `documents` is how many the items hold in all. */
export function inRanges<Item>(items: readonly Item[], nameOf: (item: Item) => string, documents: number) {
  const sorted = sortNaturally(items, nameOf);
  const wanted = clamp(Math.ceil(documents / FEW_DOCUMENTS), 2, FEW_PARTS);
  const amount = Math.min(wanted, Math.floor(items.length / 2));
  const startOf = (range: number) => Math.round((range * sorted.length) / amount);
  return Array.from({ length: amount }, (_, range) => {
    const held = sorted.slice(startOf(range), startOf(range + 1));
    const first = shortName(nameOf(held[0] as Item));
    const last = shortName(nameOf(held.at(-1) as Item));
    return { title: first === last ? first : `${first} to ${last}`, items: held };
  });
}
