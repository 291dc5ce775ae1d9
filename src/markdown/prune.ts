// For callers that only check: drops what can give no finding, so that the rest of the pipeline has little to do.
import type { Html, Nodes, Root, RootContent } from "mdast";
import { LIMITS } from "../model/limits.js";
import { holdsHtml } from "./nodes.js";

const CHECKED = /^(?:heading|link|image|definition|footnote)/;

const GAP: RootContent = { type: "paragraph", children: [] };

const STYLING_TAG = /^<\/?(?:b|br|code|del|em|i|ins|kbd|s|small|strong|sub|sup|tt|u|var) ?\/?>$/i;

/** Such HTML gives no finding, so a check need not parse it, unless there is enough of it to nest too deep. */
export const onlyStyles = (html: readonly Html[]): boolean =>
  html.length <= LIMITS.nesting && html.every(({ value }) => STYLING_TAG.test(value));

function mayGiveAnchor({ hName, hProperties }: NonNullable<Nodes["data"]>): boolean {
  return Boolean(hProperties?.id) || hName === "dt" || String(hProperties?.className) === "tab-label";
}

/** Prunes the node's children, and tells whether anything in it is checked. */
function pruneNode(node: Nodes): boolean {
  if (CHECKED.test(node.type)) return true;
  if (node.data && mayGiveAnchor(node.data)) return true;
  if (node.type === "code") return /^mermaid/i.test(node.lang ?? "");
  if (!("children" in node)) return false;
  const kept = node.children.filter(pruneNode);
  // A cell's place in its row decides whether it is shown.
  if (node.type !== "tableRow") node.children = kept as typeof node.children;
  return kept.length > 0;
}

const mayHoldTitle = (node: Nodes): boolean => (node.type === "heading" && node.depth === 1) || holdsHtml(node, /<h1/i);

/**
 * All above the first top-level heading stays, since it decides whether that is the lead. With `keepsHtml`, so do the
 * blocks that hold HTML. An empty paragraph is left of the others, by which a tag that reaches into them is found out.
 */
export function prune(root: Root, keepsHtml: boolean): void {
  const title = root.children.findIndex(mayHoldTitle);
  const isKept = (node: RootContent, at: number): boolean =>
    at < title || (keepsHtml && holdsHtml(node)) || pruneNode(node);
  const kept: RootContent[] = [];
  for (const [at, node] of root.children.entries()) {
    if (isKept(node, at)) kept.push(node);
    else if (keepsHtml && kept.at(-1) !== GAP) kept.push(GAP);
  }
  root.children = kept;
}
