// Tells a tag that an author meant as HTML from a word in angle brackets, as in "copy <source> to <time>".
import type { Root } from "mdast";
import { isAllowedTag } from "./allowed-html.js";
import { allNodes } from "./nodes.js";

/** GitHub shows only what these hold. The sanitiser does the same. */
const UNWRAPPED = new Set("acronym article aside bdi big font footer g-emoji header main nav nobr time".split(" "));

/** The allowed tags that are also common placeholders, each with the end tags of which a real one needs one. */
const ENDED_BY = new Map([
  ["caption", ["table"]],
  ["col", ["table"]],
  ["colgroup", ["table"]],
  ["section", ["section"]],
  ["source", ["picture", "video", "audio"]],
  ["summary", ["summary"]],
  ["table", ["table"]],
  ["var", ["var"]],
]);

/** The end tags in a page's HTML. Those in its code are only examples. */
export function endTagsIn(root: Root): Set<string> {
  const html = allNodes(root).filter((node) => node.type === "html");
  return new Set(html.flatMap(({ value }) => value.toLowerCase().match(/(?<=<\/)[a-z-]+/g) ?? []));
}

/** `name` is in lower case. `looksLikeWord` says that it opens within a sentence and has no attributes. */
export function isMarkup(name: string, looksLikeWord: boolean, endTags: ReadonlySet<string>): boolean {
  if (!isAllowedTag(name)) return UNWRAPPED.has(name) && endTags.has(name);
  const needed = looksLikeWord ? ENDED_BY.get(name) : undefined;
  return needed?.some((endTag) => endTags.has(endTag)) ?? true;
}
