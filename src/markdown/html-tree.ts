// A page's Markdown tree to its sanitised HTML tree, and that to text.
import type { Root } from "hast";
import type { Html, Root as MarkdownRoot } from "mdast";
import rehypeStringify from "rehype-stringify";
import remarkRehype, { type Options } from "remark-rehype";
import { unified } from "unified";
import { holdsHtml } from "./nodes.js";
import { joinPlainRuns, type PlainRunNode } from "./plain-runs.js";
import { onlyStyles, prune } from "./prune.js";

export interface ParsedPage {
  readonly source: string;
  readonly tree: MarkdownRoot;
  /** The HTML in the tree. */
  readonly html: readonly Html[];
}

const handlers = { plainRun: (_: unknown, { run }: PlainRunNode) => run } as Options["handlers"];

// Raw nodes reach the serialiser only from `enrich`: an author's are parsed and sanitised first.
const processor = unified()
  .use(remarkRehype, { allowDangerousHtml: true, handlers })
  .use(rehypeStringify, { allowDangerousHtml: true, characterReferences: { useNamedReferences: true } })
  .freeze();

export const serialise = (children: Root["children"]): string => processor.stringify({ type: "root", children });

/** Every node is converted, and parsed again if the page holds HTML. This is the reference for `quickHtmlTree`. */
export async function fullHtmlTree({ source, tree, html }: ParsedPage): Promise<Root> {
  const converted = processor.runSync(tree);
  if (html.length === 0) return converted;
  const { sanitizeAll } = await import("./sanitize.js");
  return sanitizeAll(converted, source);
}

/**
 * Spares the blocks that hold no HTML most of that work, and without `draw` keeps only what can give a finding. It uses
 * up the Markdown tree. Undefined if the page's HTML acts on other blocks.
 */
export async function quickHtmlTree({ source, tree, html }: ParsedPage, draw: boolean): Promise<Root | undefined> {
  const readsHtml = draw ? html.length > 0 : !onlyStyles(tree, html);
  if (draw) for (const block of tree.children) if (!readsHtml || !holdsHtml(block)) joinPlainRuns(block);
  if (!draw) prune(tree, readsHtml);
  const converted = processor.runSync(tree);
  if (!readsHtml) return converted;
  const { sanitizeHtmlBlocks } = await import("./sanitize.js");
  return sanitizeHtmlBlocks(converted, source);
}
