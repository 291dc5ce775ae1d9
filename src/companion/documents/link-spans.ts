// Finds where each link's path is written in a Markdown file, and the edits that give it another.
import { unescape as percentDecode } from "node:querystring";
import { allNodes, childrenOf } from "../../markdown/nodes.js";
import { loadRemark } from "../../markdown/parser.js";
import { classifyUrl } from "../../markdown/urls.js";
import { lazy } from "../../model/collections.js";
import type { Position } from "../../model/diagnostic.js";
import { lineIndex } from "../../model/line-index.js";
import type { RepoPath } from "../../model/paths.js";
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

/** `written` is the URL up to its query or fragment, exactly as the file has it. */
async function findLinkSpans(text: string): Promise<(Position & { written: string })[]> {
  const { markdown, fenced = false } = splitFrontmatter(text);
  const locate = lineIndex(markdown);
  const spans: (Position & { written: string })[] = [];
  for (const node of allNodes(await (await parser())(markdown, fenced))) {
    const start = (node.type === "link" ? childrenOf(node).at(-1)?.position?.end : undefined) ?? node.position?.start;
    const source = (): string => markdown.slice(start?.offset, node.position?.end.offset);
    const pattern =
      node.type === "definition" ? IN_DEFINITION : (node.type === "link" || node.type === "image") && IN_LINK;
    const isMarkup = node.type === "html" && !node.value.startsWith("<!--");
    for (const match of isMarkup ? source().matchAll(IN_HTML) : pattern ? [pattern.exec(source())] : []) {
      if (!match) continue;
      const { start: from, end: to } = capturedSpan(match);
      const url = match.input.slice(from, to);
      const written = url.replace(/srcset/i.test(match[0].split("=")[0] ?? "") ? /[?#\s,].*/s : /[?#].*/s, "");
      if (written && classifyUrl(url) === "local") spans.push({ ...locate((start?.offset ?? 0) + from), written });
    }
  }
  return spans;
}

function diagramSpans(text: string, links: readonly Link[]): (Position & { written: string })[] {
  const lines = text.split("\n");
  return links.flatMap((link) => {
    const written = link.url.replace(/[?#].*/s, "");
    const position = written && findToken(lines, link, written);
    return position ? { ...position, written } : [];
  });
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
    const to = renew(percentDecode(from.replace(/\\(?=[^\w\s]|_)/g, "").replaceAll("&amp;", "&")));
    return to === undefined ? [] : { file, ...at, from, to: encodeLike(from, to) };
  });
}
