// Finds where each link's path is written in a Markdown file, and the edits that give it another.
import { unescape as percentDecode } from "node:querystring";
import type { Nodes } from "mdast";
import { allNodes, childrenOf } from "../../markdown/nodes.js";
import { loadRemark } from "../../markdown/parser.js";
import { classifyUrl } from "../../markdown/urls.js";
import type { Position } from "../../model/diagnostic.js";
import { lineIndex } from "../../model/line-index.js";
import type { RepoPath } from "../../model/paths.js";
import { lazy } from "../../model/plain-data.js";
import type { Link } from "../../model/prose.js";
import { capturedSpan } from "../../model/span.js";
import { splitFrontmatter } from "../../parse/frontmatter.js";
import { findToken } from "../../parse/yaml-positions.js";
import type { Edit } from "./edits.js";
import { encodeLike } from "./relink.js";

const IN_LINK = /\]\([\s>]*(?:<([^>\n]*)>|(\S*?))(?:\s[\s>]*(?:".*"|'.*'|\(.*\)))?\s*\)$/ds;
const IN_HTML = /\s(?:href|src|srcset)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/dgi;
const IN_DEFINITION = /(?<!\\)\]:[\s>]*(?:<([^>\n]*)>|(\S+))/d;

const parser = lazy(loadRemark);

interface LinkSpan extends Position {
  /** The URL up to its query or fragment, exactly as the file has it. */
  readonly written: string;
}

/** Matches each URL of a node within `source`, which is that node's text. */
function matchUrls(node: Nodes, source: () => string): RegExpExecArray[] {
  let match: RegExpExecArray | null = null;
  if (node.type === "html" && !node.value.startsWith("<!--")) return [...source().matchAll(IN_HTML)];
  if (node.type === "definition") match = IN_DEFINITION.exec(source());
  if (node.type === "link" || node.type === "image") match = IN_LINK.exec(source());
  return match ? [match] : [];
}

async function findLinkSpans(text: string): Promise<LinkSpan[]> {
  const { markdown, fenced = false } = splitFrontmatter(text);
  const locate = lineIndex(markdown);
  const parse = await parser();
  const spans: LinkSpan[] = [];
  for (const node of allNodes(await parse(markdown, fenced))) {
    // A link's text may hold an image with a URL of its own, so the search starts after that text.
    const endOfText = node.type === "link" ? childrenOf(node).at(-1)?.position?.end : undefined;
    const offset = (endOfText ?? node.position?.start)?.offset ?? 0;
    for (const match of matchUrls(node, () => markdown.slice(offset, node.position?.end.offset))) {
      const { start, end } = capturedSpan(match);
      const url = match.input.slice(start, end);
      const isSrcset = /^[^=]*srcset/i.test(match[0]);
      const written = url.replace(isSrcset ? /[?#\s,].*/s : /[?#].*/s, "");
      if (written && classifyUrl(url) === "local") spans.push({ ...locate(offset + start), written });
    }
  }
  return spans;
}

function diagramSpans(text: string, links: readonly Link[]): LinkSpan[] {
  const lines = text.split("\n");
  return links.flatMap((link) => {
    const written = link.url.replace(/[?#].*/s, "");
    const position = written && findToken(lines, link, written);
    return position ? { ...position, written } : [];
  });
}

function decodePath(written: string): string {
  const unescaped = written.replace(/\\(?=[^\w\s]|_)/g, "").replaceAll("&amp;", "&");
  return percentDecode(unescaped);
}

/** `renew` takes a link's decoded path, and gives its new one, or undefined to leave it. */
export async function linkEdits(
  file: RepoPath,
  text: string,
  renew: (written: string) => string | undefined,
  inDiagrams: readonly Link[] = [],
): Promise<Edit[]> {
  const spans = [...(await findLinkSpans(text)), ...diagramSpans(text, inDiagrams)];
  return spans.flatMap(({ written: from, ...at }) => {
    const to = renew(decodePath(from));
    return to === undefined ? [] : { file, ...at, from, to: encodeLike(from, to) };
  });
}
