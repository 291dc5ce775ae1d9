// Our own Markdown syntaxes. They rewrite the tree after parsing, so each is written once and works with both parsers.
import type { Nodes, Root, RootContent } from "mdast";
import { LIMITS } from "../model/limits.js";
import { lineIndex } from "../model/line-index.js";
import { withScreenedHtml } from "./allowed-html.js";
import { withCommands } from "./command-tokens.js";
import { withMaths } from "./dollar-maths.js";
import type { Syntax, SyntaxContext } from "./syntax.js";
import { withWikiLinks } from "./wiki-links.js";

/** They run in this order. docs/architecture.md has the steps to add one. */
const SYNTAXES: readonly Syntax[] = [
  { sign: "$", rewrite: withMaths },
  { sign: "[[", rewrite: withWikiLinks },
  { sign: "AI_COMMAND_", rewrite: withCommands },
  { sign: "<", rewrite: withScreenedHtml },
];

/** Changes the tree in place. Throws a RangeError if it nests past the limit. */
export function extendSyntax(root: Root, source: string): { holdsHtml: boolean } {
  const syntaxes = SYNTAXES.filter(({ sign }) => source.includes(sign));
  const inProse: SyntaxContext = { source, locate: lineIndex(source), inLink: false };
  const inLink: SyntaxContext = { ...inProse, inLink: true };
  let holdsHtml = false;

  function visit(node: Nodes, depth: number, outer: SyntaxContext): void {
    if (node.type === "html") holdsHtml = true;
    if (!("children" in node)) return;
    if (depth > LIMITS.nesting) throw new RangeError("nesting");
    const context = node.type === "link" || node.type === "linkReference" ? inLink : outer;
    let children: RootContent[] = node.children;
    for (const { rewrite } of syntaxes) children = rewrite(children, context, node);
    node.children = children as typeof node.children;
    for (const child of children) visit(child, depth + 1, context);
  }

  visit(root, 0, inProse);
  return { holdsHtml };
}
