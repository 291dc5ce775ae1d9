// Tells a tag that an author meant as HTML from a word in angle brackets, as in "copy <source> to <time>".
import { rememberFor } from "../model/plain-data.js";
import { isAllowedTag } from "./allowed-html.js";
import type { PageSyntax } from "./syntax.js";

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

const endTagsOf = rememberFor(({ source }: PageSyntax) => new Set(source.toLowerCase().match(/(?<=<\/)[a-z-]+/g)));

/** `name` is in lower case. `looksLikeWord` says that it opens within a sentence and has no attributes. */
export function isMarkup(name: string, looksLikeWord: boolean, page: PageSyntax): boolean {
  if (!isAllowedTag(name)) return UNWRAPPED.has(name) && endTagsOf(page).has(name);
  const endTags = looksLikeWord ? ENDED_BY.get(name) : undefined;
  return endTags?.some((endTag) => endTagsOf(page).has(endTag)) ?? true;
}
