// Turns `[[id]]`, `[[id#heading]]` and `[[id|label]]` into links.
import type { Link, RootContent, Text } from "mdast";
import { occurrences, sliceText, type TextPoint } from "./source-offsets.js";
import type { SyntaxContext } from "./syntax.js";

// Narrow on purpose: `[[1, 2]]`, `[[ -f x ]]` and `a[[i]]` are not links.
export const WIKI_LINK =
  /(?<![\w\][])\[\[(\p{L}[\p{L}\p{N}_./-]*(?:#[^[\]|\n]+)?|\d+-[\p{L}\p{N}_./-]+)(?:\|([^[\]\n]+))?\]\](?!\])/gu;

export function withWikiLinks(children: RootContent[], context: SyntaxContext): RootContent[] {
  if (context.inLink) return children;
  return children.flatMap((node) => (node.type === "text" ? splitAtLinks(node, context) : node));
}

function splitAtLinks(node: Text, { source, locate }: SyntaxContext): RootContent[] {
  if (!node.value.includes("[[")) return [node];
  const brackets = new Map(occurrences(node, "[", source).map((found) => [found.index, found]));
  const result: RootContent[] = [];
  let resume: TextPoint | undefined;
  for (const match of node.value.matchAll(WIKI_LINK)) {
    const [whole, target, label] = match;
    const { index } = match;
    const opening = brackets.get(index);
    if (!opening || opening.escaped || brackets.get(index + 1)?.escaped) continue;
    const start = { ...locate(opening.offset), offset: opening.offset };
    const link: Link = {
      type: "link",
      url: "",
      children: label ? [{ type: "text", value: label }] : [],
      data: { hProperties: { dataWiki: target } },
      position: { start, end: start },
    };
    result.push(...sliceText(node, resume, opening), link);
    resume = { index: index + whole.length, offset: opening.offset + whole.length };
  }
  return resume ? [...result, ...sliceText(node, resume, undefined)] : [node];
}
