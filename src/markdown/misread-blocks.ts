// Finds the blocks that satteri and remark read differently, and has remark read those again.
// remark is slow, and its time grows with the square of its input, so it gets one block at a time.

import type { Nodes, Root, RootContent } from "mdast";
import type { Point } from "unist";
import { LIMITS } from "../model/limits.js";
import { lazy } from "../model/plain-data.js";
import { allNodes } from "./nodes.js";

// satteri takes a neighbouring `*` or `_` for a letter, so it finds emphasis in `2\**10` and `a*_b*` where CommonMark
// does not.
const SATTERI_MISREADS = /(?:\\[*_][*_]|_\*)\**[\p{L}\p{N}]|\*_(?<=[\p{L}\p{N}]\*+_)/u;
// remark takes a character of two code units, such as an emoji, for a letter. That matters right beside a run of
// `*`, `_` or `~` that has no space on its other side, as in `😀*{a*`.
const EMOJI_BEFORE_MARK = /[\udc00-\udfff]([*_~])\1*(?!\1)\S/;
const EMOJI_AFTER_MARK = /[\ud800-\udbff](?<=(?!\1)\S\1*([*_~]).)/;
const DOUBTFUL_EMPHASIS = [SATTERI_MISREADS, EMOJI_BEFORE_MARK, EMOJI_AFTER_MARK];

/** An address with a `|` further on in the same word. The search stops at the next address, and so takes linear time. */
const ADDRESS_BEFORE_BAR = /:\/\/[^\s|:]*(?::(?!\/\/)[^\s|:]*)*\|/;
const MARK_OR_LINE_END = /[*_~\n]/g;
const LABEL = /\[((?:[^[\]\\]|\\.)+)\]/gs;

const hasDoubtfulEmphasis = (text: string): boolean => DOUBTFUL_EMPHASIS.some((pattern) => pattern.test(text));

/** satteri lets a bare address run on through the `|` that ends its cell. In the first row, it then sees no table. */
function linksAcrossCells(block: Nodes, source: string): boolean {
  const links = allNodes(block).filter((node) => node.type === "link");
  return links.some(({ url, position }) => url.includes("|") && source[position?.start.offset ?? 0] !== "[");
}

function isMisread(block: RootContent, text: string, source: string): boolean {
  // Code, HTML and frontmatter hold no Markdown.
  if (!("children" in block)) return false;
  if (ADDRESS_BEFORE_BAR.test(text) && linksAcrossCells(block, source)) return true;
  if (!hasDoubtfulEmphasis(text)) return false;
  const signs = text.match(MARK_OR_LINE_END) ?? [];
  return signs.length <= LIMITS.rereadSigns;
}

/** A label may go on in the next line of a quotation. */
function labelKey(label: string): string {
  const words = label.replace(/\n[\s>]*|[ \t]+\n?[ \t]*/g, " ");
  return words.trim().toLowerCase().toUpperCase();
}

function definedLabels(tree: Root): Set<string> {
  const keys = new Set<string>();
  for (const node of allNodes(tree)) {
    if (node.type === "definition") keys.add(labelKey(node.identifier));
    if (node.type === "footnoteDefinition") keys.add(labelKey(`^${node.identifier}`));
  }
  return keys;
}

/** Brackets are a link or a footnote only if the page defines their label. Each gets a definition of two lines. */
function definitionsFor(text: string, defined: () => ReadonlySet<string>): string[] {
  const used = new Set([...text.matchAll(LABEL)].map(([, label = ""]) => labelKey(label)));
  return [...used].filter((key) => defined().has(key)).map((key) => `[${key}]: x\n\n`);
}

function movePositions(root: Root, lines: number, characters: number): void {
  const moved = ({ line, column, offset = 0 }: Point): Point => ({
    line: line + lines,
    column,
    offset: offset + characters,
  });
  for (const node of allNodes(root)) {
    if (node.position) node.position = { start: moved(node.position.start), end: moved(node.position.end) };
  }
}

/** `tree` is satteri's, and is changed in place. */
export async function rereadMisreadBlocks(
  tree: Root,
  source: string,
  remark: (source: string) => Promise<Root>,
): Promise<Root> {
  if (!hasDoubtfulEmphasis(source) && !ADDRESS_BEFORE_BAR.test(source)) return tree;
  const defined = lazy(() => definedLabels(tree));

  async function read(block: RootContent): Promise<RootContent[]> {
    if (!block.position) return [block];
    const { start, end } = block.position;
    const lineStart = source.lastIndexOf("\n", start.offset) + 1;
    const text = source.slice(lineStart, end.offset);
    if (!isMisread(block, text, source)) return [block];
    const definitions = definitionsFor(text, defined);
    const preamble = definitions.join("");
    const reread = await remark(preamble + text);
    movePositions(reread, start.line - 1 - 2 * definitions.length, lineStart - preamble.length);
    return reread.children.slice(definitions.length);
  }

  const blocks: RootContent[][] = [];
  for (const block of tree.children) blocks.push(await read(block));
  tree.children = blocks.flat();
  return tree;
}
