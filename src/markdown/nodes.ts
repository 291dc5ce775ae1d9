// Reads a Markdown tree without changing it.
import type { Nodes } from "mdast";

export const childrenOf = (node: Nodes): readonly Nodes[] => ("children" in node ? node.children : []);

/** Level by level, so that deep nesting needs no deep stack. */
export function allNodes(root: Nodes): Nodes[] {
  const nodes = [root];
  for (const node of nodes) for (const child of childrenOf(node)) nodes.push(child);
  return nodes;
}
