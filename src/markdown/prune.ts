// For callers that only check: drops what can give no finding, so that the rest of the pipeline has little to do.
import type { Html, Nodes, Root, RootContent } from "mdast";
import { LIMITS } from "../model/limits.js";
import { lazy } from "../model/plain-data.js";
import { childrenOf, holdsHtml } from "./nodes.js";

const CHECKED = new Set([
  "heading",
  "image",
  "imageReference",
  "definition",
  "footnoteReference",
  "footnoteDefinition",
]);
const WEB_ADDRESS = /^https?:\/\//;

const GAP: RootContent = { type: "paragraph", children: [] };

const STYLING_TAG = /^<\/?(?:b|br|code|del|em|i|ins|kbd|s|small|strong|sub|sup|tt|u|var) ?\/?>$/i;

const isTitle = (node: Nodes): boolean => node.type === "heading" && node.depth === 1;
const mayHoldTitle = (node: Nodes): boolean => isTitle(node) || holdsHtml(node, /<h1/i);

/** Such HTML gives no finding, so a check need not parse it, unless it may nest too deep or enclose the title. */
export function onlyStyles({ children }: Root, html: readonly Html[]): boolean {
  if (html.length === 0) return true;
  if (html.length > LIMITS.nesting || !html.every(({ value }) => STYLING_TAG.test(value))) return false;
  const aboveTitle = children.slice(0, Math.max(0, children.findIndex(isTitle)));
  return !aboveTitle.some((node) => holdsHtml(node));
}

function mayGiveAnchor({ hName, hProperties }: NonNullable<Nodes["data"]>): boolean {
  return Boolean(hProperties?.id) || hName === "dt" || String(hProperties?.className) === "tab-label";
}

/** The labels that are defined as something other than a web address. */
function localLabels(node: Nodes, labels = new Set<string>()): Set<string> {
  if (node.type === "definition" && !WEB_ADDRESS.test(node.url)) labels.add(node.identifier.toUpperCase());
  if (node.type !== "paragraph") for (const child of childrenOf(node)) localLabels(child, labels);
  return labels;
}

/** Prunes the node's children, and tells whether anything in it is checked. A link to the web is not. */
function pruneNode(node: Nodes, local: () => ReadonlySet<string>): boolean {
  if (CHECKED.has(node.type)) return true;
  if (node.type === "link" && (node.data || !WEB_ADDRESS.test(node.url))) return true;
  if (node.type === "linkReference" && (node.data || local().has(node.identifier.toUpperCase()))) return true;
  if (node.data && mayGiveAnchor(node.data)) return true;
  if (node.type === "code") return /^mermaid/i.test(node.lang ?? "");
  if (!("children" in node)) return false;
  const kept = node.children.filter((child) => pruneNode(child, local));
  // A cell's place in its row decides whether it is shown.
  if (node.type !== "tableRow") node.children = kept as typeof node.children;
  return kept.length > 0;
}

/**
 * All above the first top-level heading stays, since it decides whether that is the lead. With `keepsHtml`, so do the
 * blocks that hold HTML. An empty paragraph is left of the others, by which a tag that reaches into them is found out.
 */
export function prune(root: Root, keepsHtml: boolean): void {
  const local = lazy(() => localLabels(root));
  const title = root.children.findIndex(keepsHtml ? mayHoldTitle : isTitle);
  const isKept = (node: RootContent, at: number): boolean =>
    at < title || (keepsHtml && holdsHtml(node)) || pruneNode(node, local);
  const kept: RootContent[] = [];
  for (const [at, node] of root.children.entries()) {
    if (isKept(node, at)) kept.push(node);
    else if (keepsHtml && kept.at(-1) !== GAP) kept.push(GAP);
  }
  root.children = kept;
}
