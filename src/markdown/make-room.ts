// Marks the tables and lists that need room which a stylesheet cannot work out by itself.
import type { Element } from "hast";

const FIRST_LONG_NUMBER = 100;

/** A table that scrolls by itself is only as wide as its cells, so one with a width scrolls within a box. */
function inScrollingBox(table: Element): Element {
  const { tabIndex, ...properties } = table.properties;
  const children = [{ ...table, properties }];
  return { type: "element", tagName: "div", properties: { className: ["table-box"], tabIndex }, children };
}

function hasLongNumbers({ properties, children }: Element): boolean {
  const items = children.filter(({ type }) => type === "element");
  return Number(properties.start ?? 1) + items.length > FIRST_LONG_NUMBER;
}

/** Gives what replaces the element. */
export function makeRoom(element: Element): Element {
  const { tagName, properties } = element;
  if (tagName === "ol" && hasLongNumbers(element)) properties.dataLongNumbers = true;
  return tagName === "table" && properties.width ? inScrollingBox(element) : element;
}
