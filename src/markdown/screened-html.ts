// Decides what becomes of each tag that an author wrote. One that we do not know is shown as typed, so `<task-id>` is not lost.
import type { Parents, RootContent } from "mdast";
import { holdsBlocks } from "./nodes.js";
import type { SyntaxContext } from "./syntax.js";
import { isMarkup } from "./tag-or-word.js";

const COMMENT_OR_TAG = /<!--(?:-?>|[\s\S]*?(?:-->|$))|<\/?([A-Za-z][^\s/><]*)|<[!?]/g;
const SELF_CLOSED_PLAYER = /<(?:video|audio)(?=\s[^<>]*\/>)/gi;

/** A browser would take all that follows `<video src="…" />` for its content. An `img` has none, and plays as well. */
const closePlayers = (html: string): string => html.replace(SELF_CLOSED_PLAYER, "<img  ");

/** Drops comments. What has an allowed tag stays HTML, with every other tag escaped. The rest becomes text. */
function screenNode(node: RootContent, context: SyntaxContext, parent: Parents): RootContent | RootContent[] {
  if (node.type !== "html") return node;
  const written = closePlayers(node.value);
  let hasAllowedTag = false;
  const html = written.replace(COMMENT_OR_TAG, (match, tag: string | undefined, at: number) => {
    if (match.startsWith("<!--")) return "";
    const isBare = !match.startsWith("</") && written[at + match.length] === ">";
    const looksLikeWord = isBare && !holdsBlocks(parent);
    if (!tag || !isMarkup(tag.toLowerCase(), looksLikeWord, context.endTags)) return `&lt;${match.slice(1)}`;
    hasAllowedTag = true;
    return match;
  });
  if (hasAllowedTag) return { ...node, value: html };

  const value = written.replace(COMMENT_OR_TAG, (match) => (match.startsWith("<!--") ? "" : match));
  if (!value.trim()) return [];
  const text = { type: "text", value } as const;
  return holdsBlocks(parent) ? { type: "paragraph", children: [text] } : text;
}

export function withScreenedHtml(children: RootContent[], context: SyntaxContext, parent: Parents): RootContent[] {
  if (!children.some(({ type }) => type === "html")) return children;
  return children.flatMap((node) => screenNode(node, context, parent));
}
