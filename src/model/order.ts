// Orderings that are the same in every locale.

export function compareText(left: string, right: string): number {
  if (left < right) return -1;
  return left > right ? 1 : 0;
}

const PADDED_DIGITS = 12;

/** The text itself comes last, to decide between two that differ only in case or leading zeros. */
function naturalKey(text: string): string {
  const padded = text.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(PADDED_DIGITS, "0"));
  return `${padded}\0${text}`;
}

/** Sorts as people expect: without regard to case, and `eip-9` before `eip-10`. */
export function sortNaturally<Item>(items: Iterable<Item>, textOf: (item: Item) => string): Item[] {
  const keyed = Array.from(items, (item) => ({ item, key: naturalKey(textOf(item)) }));
  keyed.sort((left, right) => compareText(left.key, right.key));
  return keyed.map(({ item }) => item);
}
