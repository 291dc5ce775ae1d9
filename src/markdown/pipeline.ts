// The one Markdown pipeline: parse, extend, convert, sanitise, enrich, serialise.

import type { Element, Root } from "hast";
import type { Root as MarkdownRoot } from "mdast";
import { type Diagnostic, diagnostic, FILE_START, type Position } from "../model/diagnostic.js";
import { type GeneratorName, speaks } from "../model/generators.js";
import { LIMITS } from "../model/limits.js";
import { isMdx, type RepoPath } from "../model/paths.js";
import type { Prose } from "../model/prose.js";
import { shorten } from "../model/wording.js";
import { readBlocks } from "./blocks/read-blocks.js";
import { finishBlocks } from "./code-blocks.js";
import { textOf } from "./element-text.js";
import { enrich } from "./enrich.js";
import { type Extended, extendSyntax } from "./extend-syntax.js";
import { headingNames } from "./heading-names.js";
import { fullHtmlTree, quickHtmlTree, serialise } from "./html-tree.js";
import { findLead, removeLead } from "./lead.js";
import { Outline, type TextSection } from "./outline.js";
import type { Parser } from "./parser.js";
import { closesPlayers } from "./players.js";
import { mayHoldShortcodes, replaceShortcodes } from "./shortcodes.js";
import { undefinedReferences } from "./undefined-references.js";

export interface MarkdownOptions {
  readonly path: RepoPath;
  /** False leaves out the HTML and most of the text, for callers that only check. */
  readonly draw: boolean;
  /** Whose rules the page follows, if not GitHub's. */
  readonly generator?: GeneratorName;
  readonly frontmatter?: boolean;
  /** What the frontmatter holds, which an MDX or Vue page may show. */
  readonly fields?: unknown;
  readonly anchorPrefix?: string;
  /** Added to each heading's level, for a file shown within a page. */
  readonly headingShift?: number;
  readonly parser?: Parser;
  /** Takes none of the shortcuts, which give the same page, but for how a few attributes are spelt. */
  readonly inFull?: boolean;
  /** Gets the syntax tree while it still is as the author wrote it. */
  readonly onTree?: (tree: MarkdownRoot, source: string) => void;
}

export interface MarkdownResult {
  readonly prose: Prose;
  readonly sections: TextSection[];
  readonly diagnostics: Diagnostic[];
}

const EXCERPT_LENGTH = 240;
/** Bounds the work on a huge paragraph. */
const EXCERPT_READ = 1000;

/** A caption or a title has a class, and a line of links has no words of its own. */
function isProse({ tagName, properties, children }: Element): boolean {
  if (tagName !== "p" || properties.className) return false;
  return children.some((node) => !(node.type === "element" && node.tagName === "a") && /[^\s|·•]/.test(textOf(node)));
}

/** The start of the first paragraph of prose. */
function excerptOf(tree: Root): string {
  const elements = tree.children.filter((node) => node.type === "element");
  const paragraph = elements.find(isProse);
  if (!paragraph) return "";
  const start = textOf(paragraph).slice(0, EXCERPT_READ);
  return shorten(start.replace(/\s+/g, " ").trim(), EXCERPT_LENGTH);
}

function unsafeLink(path: RepoPath, at: Position): Diagnostic {
  const message = "This URL could run code or read the reader's files, so it is not linked.";
  return diagnostic("link-unsafe", path, at, message, "Use an https URL or a path in the repository.");
}

async function finish(tree: Root, extended: Extended, options: MarkdownOptions): Promise<MarkdownResult> {
  const { path, draw, anchorPrefix = "", headingShift = 0 } = options;
  // Both are read before `enrich` replaces the links in them.
  const opening = findLead(tree);
  const excerpt = excerptOf(tree);

  const outline = new Outline(anchorPrefix);
  const names = headingNames(options.generator, extended.statedIds);
  const found = enrich(tree, outline, names, headingShift, closesPlayers(extended.html));
  const diagnostics = await finishBlocks(found, path, anchorPrefix, draw);
  const { links, unsafeUrls, hasMadeContent } = found;
  for (const at of unsafeUrls) diagnostics.push(unsafeLink(path, at));

  const htmlOf = ({ children }: Root | Element): string => (draw ? serialise(children) : "");
  const leadHeading = opening && outline.headings.shift();
  const lead = opening && leadHeading && { ...leadHeading, html: htmlOf(opening.element) };
  if (opening) removeLead(opening);
  const html = htmlOf(tree);
  const { headings, anchors, sections } = outline;
  const prose = { path, anchorPrefix, lead, html, headings, anchors, links, excerpt, hasMadeContent };
  return { prose, sections, diagnostics };
}

/** Paragraphs that look like headings, but have a no-break space after the `#`. */
function brokenHeadings({ children }: MarkdownRoot, source: string, path: RepoPath): Diagnostic[] {
  if (!source.includes("#\u00a0")) return [];
  const message = "This is no heading: a no-break space follows the #.";
  const diagnostics: Diagnostic[] = [];
  for (const { type, position } of children) {
    if (type !== "paragraph" || !position) continue;
    const opening = source.slice(position.start.offset);
    if (!/^#{1,6}\u00a0/.test(opening)) continue;
    diagnostics.push(diagnostic("heading-space", path, position.start, message, "Type the space again."));
  }
  return diagnostics;
}

/** For a file that nests too deep to be read as Markdown. */
async function renderAsPlainText(source: string, options: MarkdownOptions): Promise<MarkdownResult> {
  const tree: MarkdownRoot = { type: "root", children: [{ type: "code", value: source }] };
  const result = await finish(await fullHtmlTree({ source, tree, html: [] }), { html: [], statedIds: [] }, options);
  const message = `The file nests more than ${LIMITS.nesting} levels deep, so it is shown as plain text.`;
  const fix = "Flatten its lists, quotations or HTML.";
  return { ...result, diagnostics: [diagnostic("file-unreadable", options.path, FILE_START, message, fix)] };
}

/** A line that opens this many quotations or lists takes the parser quadratic time. A rule of such marks in a code block is far shorter. */
const MOST_MARKERS = 10 * LIMITS.nesting;
const ENDLESS_MARKERS = new RegExp(`(?:[ \\t]*(?:>|[-+*][ \\t]|\\d{1,9}[.)][ \\t])){${MOST_MARKERS}}`, "y");

function hasEndlessMarkers(source: string): boolean {
  // Only a line that long can hold them, so the search leaps from one line's start to the last within that reach.
  let start = 0;
  while (start + MOST_MARKERS <= source.length) {
    ENDLESS_MARKERS.lastIndex = start;
    if (ENDLESS_MARKERS.test(source)) return true;
    const lineEnd = source.indexOf("\n", start);
    if (lineEnd < 0) return false;
    start = Math.max(lineEnd, source.lastIndexOf("\n", start + MOST_MARKERS)) + 1;
  }
  return false;
}

async function render(source: string, options: MarkdownOptions): Promise<MarkdownResult> {
  const { generator, path, draw } = options;
  const { tree, diagnostics } = await readBlocks(source, options);
  options.onTree?.(tree, source);
  diagnostics.push(...brokenHeadings(tree, source, path), ...undefinedReferences(tree, source, options));
  const extended = extendSyntax(tree, { source, generator, isMdx: speaks(generator, "mdx") || isMdx(path) });
  const page = { source, tree, html: extended.html };
  // Where a shortcode stands decides what it becomes, so it takes the full tree.
  const hasShortcodes = mayHoldShortcodes(source);
  const htmlTree = await (options.inFull || hasShortcodes ? fullHtmlTree(page) : quickHtmlTree(page, draw));
  if (!htmlTree) return render(source, { ...options, inFull: true });
  if (hasShortcodes) await replaceShortcodes(htmlTree, generator !== undefined);
  const result = await finish(htmlTree, extended, options);
  return { ...result, diagnostics: [...diagnostics, ...result.diagnostics] };
}

/** `text` has LF line ends. */
export async function renderMarkdown(text: string, options: MarkdownOptions): Promise<MarkdownResult> {
  // The two parsers treat NUL and half a surrogate pair differently.
  const source = text.replaceAll("\0", "\ufffd").toWellFormed();
  try {
    if (hasEndlessMarkers(source)) throw new RangeError("nesting");
    return await render(source, options);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return renderAsPlainText(source, options);
  }
}
