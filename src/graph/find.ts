// Finds documents by title or id.
import type { GraphNode } from "./types.js";

const fold = (text: string) => text.normalize("NFKC").toLowerCase();

/** Indexes of the nodes that hold every word of the query: exact matches first, then beginnings, then the rest. */
export function findNodes(nodes: readonly GraphNode[], query: string): number[] {
  const phrase = fold(query).trim();
  if (!phrase) return [];
  const words = phrase.split(/\s+/);
  const exact: number[] = [];
  const beginnings: number[] = [];
  const rest: number[] = [];
  nodes.forEach((node, index) => {
    const names = [fold(node.id ?? ""), fold(node.title)];
    if (!words.every((word) => names.some((name) => name.includes(word)))) return;
    if (names.includes(phrase)) exact.push(index);
    else if (names.some((name) => name.startsWith(phrase))) beginnings.push(index);
    else rest.push(index);
  });
  return [...exact, ...beginnings, ...rest];
}
