// Finds the top-level heading that opens a page, which is shown as the page's title and not again below it.
import type { Element, Root } from "hast";
import { textOf } from "./element-text.js";

export interface Lead {
  readonly element: Element;
  readonly parent: Root | Element;
}

/** What authors wrap a logo, badges and a title in. */
const WRAPPERS = new Set(["div", "center", "section", "p", "b", "strong", "sub", "sup", "span"]);
const WORD = /[\p{L}\p{N}]/u;

/** Takes it out of the tree. Within a wrapper an empty block stays, so that a logo above and words below do not join. */
export function removeLead({ element, parent }: Lead): void {
  const gap: Element[] = parent.type === "root" ? [] : [{ ...element, tagName: "div", properties: {}, children: [] }];
  parent.children.splice(parent.children.indexOf(element), 1, ...gap);
}

/** Pictures, rules and links, such as those to translations, may stand above it. Other words may not. */
export function findLead(root: Root): Lead | undefined {
  const waiting = root.children.map((node) => ({ node, parent: root as Root | Element })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, parent } = next;
    if (node.type === "text" && WORD.test(node.value)) return undefined;
    if (node.type !== "element") continue;
    if (node.tagName === "h1") return textOf(node).trim() ? { element: node, parent } : undefined;
    if (WRAPPERS.has(node.tagName)) {
      for (const child of node.children.toReversed()) waiting.push({ node: child, parent: node });
    } else if (/^h\d$/.test(node.tagName) || (node.tagName !== "a" && textOf(node).trim())) {
      return undefined;
    }
  }
  return undefined;
}
