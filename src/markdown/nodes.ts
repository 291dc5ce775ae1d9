// Reads a Markdown tree without changing it.
import type { Nodes } from "mdast";

export const childrenOf = (node: Nodes): readonly Nodes[] => ("children" in node ? node.children : []);

const HOLDS_BLOCKS = new Set(["root", "blockquote", "listItem", "footnoteDefinition"]);

export const holdsBlocks = ({ type }: { type: string }): boolean => HOLDS_BLOCKS.has(type);

/** The text and the code in a node, without its HTML. */
export function wordsOf(node: Nodes): string {
  return "value" in node && node.type !== "html" ? node.value : childrenOf(node).map(wordsOf).join("");
}

/** Level by level, so that deep nesting needs no deep stack. */
export function allNodes(root: Nodes): Nodes[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}

/** With `pattern`, only HTML that matches it counts. */
export function holdsHtml(node: Nodes, pattern?: RegExp): boolean {
  if (node.type === "html") return pattern?.test(node.value) ?? true;
  return childrenOf(node).some((child) => holdsHtml(child, pattern));
}
