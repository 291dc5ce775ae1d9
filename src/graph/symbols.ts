// The shape and colour of each document type.

import { compareText } from "../model/order.js";
import { groupBy } from "../model/plain-data.js";
import type { Graph } from "./types.js";

const HUES = 6;
/** Of radius 10. Seven shapes against six hues give 42 different pairs. */
const SHAPES = [
  "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0",
  "M-9-9h18v18h-18z",
  "M0-12 12 0 0 12-12 0z",
  "M0-12 12 9h-24z",
  "M-4-11h8v7h7v8h-7v7h-8v-7h-7v-8h7z",
  "M0 12 12-9h-24z",
  "M0-13 4-5 13-4 6 3 8 12 0 7-8 12-6 3-13-4-4-5z",
];

/** Commonest first, which is the order in which symbols are handed out. */
export function documentTypes({ nodes }: Graph): string[] {
  const byType = groupBy(nodes, (node) => node.type);
  const uses = (type: string) => byType.get(type)?.length ?? 0;
  return [...byType.keys()].sort((first, second) => uses(second) - uses(first) || compareText(first, second));
}

export function drawSymbol(typeIndex: number, radius: number): string {
  const scale = Math.round(radius * 10) / 100;
  const shape = SHAPES[typeIndex % SHAPES.length];
  const hue = (typeIndex % HUES) + 1;
  return `<path class="graph-symbol graph-hue-${hue}" transform="scale(${scale})" d="${shape}"/>`;
}
