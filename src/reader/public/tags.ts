// A tag that is not drawn, such as `<video>`, is shown as typed. A public page shows it without its paths.
import type { Nodes } from "mdast";
import { isAllowedTag } from "../../markdown/allowed-html.js";
import { allNodes } from "../../markdown/nodes.js";
import { defaultParser } from "../../markdown/parser.js";
import { mergeSpans, replaceSpans, type Span, spansOf } from "../../model/span.js";
import { splitFrontmatter } from "../../parse/frontmatter.js";

const OPENING_TAG = /<([a-z][\w:-]*)\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*>/gi;
/** Attributes that name a file or describe it. */
export const FILE_ATTRIBUTE =
  /\s(?:(?:xlink:)?href|src|srcset|poster|data|data-src|action|alt|title)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+)/gi;

/** Of the tags that may name a file, Mermaid draws only a link. */
const isDrawnInDiagram = (tag: string): boolean => tag.toLowerCase() === "a";

/** Where a node has the attributes of tags that will be shown as text. */
function findShownAttributes(node: Nodes, source: string): Span[] {
  const isDiagram = node.type === "code" && node.lang?.toLowerCase() === "mermaid";
  if (node.type !== "html" && !isDiagram) return [];
  const isDrawn = isDiagram ? isDrawnInDiagram : isAllowedTag;
  const start = node.position?.start.offset ?? 0;
  const tags = [...source.slice(start, node.position?.end.offset).matchAll(OPENING_TAG)];
  return tags.flatMap((match) => {
    const [tag, name = ""] = match;
    return isDrawn(name) ? [] : spansOf(tag, FILE_ATTRIBUTE, start + match.index);
  });
}

export async function withoutTagPaths(text: string): Promise<string> {
  if (text.search(FILE_ATTRIBUTE) < 0) return text;
  const parse = await defaultParser();
  const { markdown, fenced = false } = splitFrontmatter(text);
  const nodes = allNodes(await parse(markdown, fenced));
  // `markdown` has its frontmatter emptied, and ends as the text does.
  const shift = text.length - markdown.length;
  const spans = nodes.flatMap((node) => findShownAttributes(node, markdown));
  const inText = spans.map(({ start, end }) => ({ start: start + shift, end: end + shift }));
  return replaceSpans(text, mergeSpans(inText), () => "");
}
