// Parses an author's HTML and keeps only what is allowed. It is slow, so only files that hold HTML load it.
import type { Element, ElementContent, Root, RootContent } from "hast";
import { raw } from "hast-util-raw";
import { sanitize } from "hast-util-sanitize";
import { VFile } from "vfile";
import { SANITIZE_SCHEMA } from "./allowed-html.js";

/** Within these, blocks of Markdown are parsed just as they are on their own. */
const CONTAINERS = new Set(["div", "details", "center", "section", "blockquote"]);

export function sanitizeAll(tree: Root, source: string): Root {
  const parsed = raw(tree, { file: new VFile(source) });
  return sanitize(parsed, SANITIZE_SCHEMA) as Root;
}

function holdsRawNode(node: RootContent): boolean {
  return node.type === "raw" || ("children" in node && node.children.some(holdsRawNode));
}

/** No author can write its id, which holds a NUL. It has text, so that a tag which was left open takes hold of it. */
function standIn(id: string): Element {
  return { type: "element", tagName: "p", properties: { id }, children: [{ type: "text", value: "-" }] };
}

/** Puts one stand-in for each run of blocks that hold no HTML. `runs` has the blocks, by their stand-in's id. */
function setAside({ children }: Root): { rest: Root; runs: Map<unknown, RootContent[]> } {
  const runs = new Map<unknown, RootContent[]>();
  const rest: RootContent[] = [];
  let run: RootContent[] | undefined;
  for (const node of children) {
    if (holdsRawNode(node)) {
      run = undefined;
    } else if (!run && node.type === "element") {
      run = [];
      const id = `\0${runs.size}`;
      runs.set(id, run);
      rest.push(standIn(id));
    }
    (run ?? rest).push(node);
  }
  return { rest: { type: "root", children: rest }, runs };
}

/** Takes each run that it puts back out of `runs`. */
function putBack(parent: Root | Element, runs: Map<unknown, RootContent[]>): void {
  parent.children = parent.children.flatMap((node) => {
    if (node.type !== "element") return node;
    if (CONTAINERS.has(node.tagName)) putBack(node, runs);
    const run = runs.get(node.properties.id);
    if (!run || node.children[0]?.type !== "text") return node;
    runs.delete(node.properties.id);
    return run;
  }) as ElementContent[];
}

/**
 * The same page as `sanitizeAll` gives, where only the blocks that hold HTML are parsed. Undefined if a tag acts on other
 * blocks, as `<b>` does when it is left open, or `<td>` on the Markdown in it.
 */
export function sanitizeHtmlBlocks(tree: Root, source: string): Root | undefined {
  const { rest, runs } = setAside(tree);
  const safe = sanitizeAll(rest, source);
  putBack(safe, runs);
  return runs.size === 0 ? safe : undefined;
}
