// Turns `[[id]]`, `[[id#heading]]` and `[[id|label]]` into links.
import type { Link, PhrasingContent, Text } from "mdast";
import type { Position } from "../model/diagnostic.js";
import { occurrences, sliceText } from "./source-offsets.js";

// Narrow on purpose: `[[1, 2]]`, `[[ -f x ]]` and `a[[i]]` are not links.
export const WIKI_LINK =
  /(?<![\w\][])\[\[(\p{L}[\p{L}\p{N}_./-]*(?:#[^[\]|\n]+)?|\d+-[\p{L}\p{N}_./-]+)(?:\|([^[\]\n]+))?\]\](?!\])/gu;

export function withWikiLinks(node: Text, source: string, locate: (offset: number) => Position): PhrasingContent[] {
  if (!node.value.includes("[[")) return [node];
  const brackets = new Map(occurrences(node, "[", source).map((found) => [found.index, found]));
  const result: PhrasingContent[] = [];
  let resume: { index: number; offset: number } | undefined;
  for (const { 0: whole, 1: target, 2: label, index } of node.value.matchAll(WIKI_LINK)) {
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
