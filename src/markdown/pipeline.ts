// The one Markdown pipeline: parse, extend, convert, sanitise, enrich, serialise.

import type { Element, Root } from "hast";
import type { Root as MarkdownRoot } from "mdast";
import rehypeStringify from "rehype-stringify";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { type Diagnostic, diagnostic, FILE_START } from "../model/diagnostic.js";
import { LIMITS } from "../model/limits.js";
import type { RepoPath } from "../model/paths.js";
import type { Prose } from "../model/prose.js";
import { shorten } from "../model/wording.js";
import { finishBlocks } from "./code-blocks.js";
import { enrich, textOf } from "./enrich.js";
import { extendSyntax } from "./extend-syntax.js";
import { Outline, type TextSection } from "./outline.js";
import { defaultParser, type Parser } from "./parser.js";
import { prune } from "./prune.js";

export interface MarkdownOptions {
  readonly path: RepoPath;
  /** False leaves out the HTML and most of the text, for callers that only check. */
  readonly draw: boolean;
  readonly frontmatter?: boolean;
  readonly anchorPrefix?: string;
  /** Added to each heading's level, for a file shown within a page. */
  readonly headingShift?: number;
  readonly parser?: Parser;
}

export interface MarkdownResult {
  readonly prose: Prose;
  readonly sections: TextSection[];
  readonly diagnostics: Diagnostic[];
}

// Raw nodes reach the serialiser only from `enrich`: an author's are parsed and sanitised first.
const processor = unified()
  .use(remarkRehype, { allowDangerousHtml: true })
  .use(rehypeStringify, { allowDangerousHtml: true, characterReferences: { useNamedReferences: true } })
  .freeze();

async function toHtmlTree(tree: MarkdownRoot, source: string, draw: boolean): Promise<Root> {
  const { holdsHtml } = extendSyntax(tree, source);
  if (!draw && !holdsHtml) prune(tree);
  const converted = processor.runSync(tree);
  return holdsHtml ? (await import("./sanitize.js")).sanitizeTree(converted, source) : converted;
}

async function finish(tree: Root, options: MarkdownOptions): Promise<MarkdownResult> {
  const { path, draw, anchorPrefix = "", headingShift = 0 } = options;
  const elements = tree.children.filter((node): node is Element => node.type === "element");
  const opening = tree.children.find((node) => node.type !== "text" || node.value.trim());
  const leadElement =
    opening?.type === "element" && opening.tagName === "h1" && textOf(opening).trim() ? opening : undefined;
  const paragraph = elements.find((node) => node.tagName === "p" && textOf(node).trim());
  const excerpt = paragraph ? shorten(textOf(paragraph).slice(0, 1000).replace(/\s+/g, " ").trim(), 240) : "";

  const outline = new Outline(anchorPrefix);
  const found = enrich(tree, outline, headingShift);
  const diagnostics = await finishBlocks(found, path, anchorPrefix, draw);
  const { links, unsafeUrls } = found;
  for (const at of unsafeUrls) {
    diagnostics.push(
      diagnostic(
        "link-unsafe",
        path,
        at,
        "This URL could run code or read the reader's files, so it is not linked.",
        "Use an https URL or a path in the repository.",
      ),
    );
  }

  const serialise = (children: Root["children"]): string =>
    draw ? processor.stringify({ type: "root", children }) : "";
  const leadHeading = leadElement && outline.headings.shift();
  const lead = leadElement && leadHeading && { ...leadHeading, html: serialise(leadElement.children) };
  const html = serialise(tree.children.filter((node) => node !== leadElement));
  const { headings, anchors, sections } = outline;
  return { prose: { path, anchorPrefix, lead, html, headings, anchors, links, excerpt }, sections, diagnostics };
}

function spoiltHeadings({ children }: MarkdownRoot, source: string, path: RepoPath): Diagnostic[] {
  const isSpoilt = (offset = 0): boolean => /^#{1,6}\u00a0/.test(source.slice(offset, offset + 7));
  const message = "This is no heading: a no-break space follows the #.";
  return children.flatMap(({ type, position }) =>
    type === "paragraph" && position && isSpoilt(position.start.offset)
      ? diagnostic("heading-space", path, position.start, message, "Type the space again.")
      : [],
  );
}

/** A line that opens this many quotations or lists takes the parser quadratic time. A rule of such marks in a code block is far shorter. */
const ENDLESS_MARKERS = new RegExp(`^(?:[ \\t]*(?:>|[-+*][ \\t]|\\d{1,9}[.)][ \\t])){${10 * LIMITS.nesting}}`, "m");

/** `text` has LF line ends. */
export async function renderMarkdown(text: string, options: MarkdownOptions): Promise<MarkdownResult> {
  // The two parsers treat NUL and half a surrogate pair differently.
  const source = text.replaceAll("\0", "\ufffd").toWellFormed();
  const parse = options.parser ?? (await defaultParser());
  try {
    if (ENDLESS_MARKERS.test(source)) throw new RangeError("nesting");
    const tree = await parse(source, options.frontmatter ?? false);
    const spoilt = source.includes("#\u00a0") ? spoiltHeadings(tree, source, options.path) : [];
    const result = await finish(await toHtmlTree(tree, source, options.draw), options);
    return { ...result, diagnostics: [...spoilt, ...result.diagnostics] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const plain = await finish(
      processor.runSync({ type: "root", children: [{ type: "code", value: source }] }),
      options,
    );
    const message = `The file nests more than ${LIMITS.nesting} levels deep, so it is shown as plain text.`;
    return {
      ...plain,
      diagnostics: [
        diagnostic("file-unreadable", options.path, FILE_START, message, "Flatten its lists, quotations or HTML."),
      ],
    };
  }
}
