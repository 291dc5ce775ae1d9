// Finds `$…$` and `$$…$$` as GitHub does. It runs after parsing, so that prices never swallow the markup between them.
import type { InlineCode, RootContent } from "mdast";
import { findSigns, type Replacement, replaceBetween, type Sign } from "./source-offsets.js";
import type { SyntaxContext } from "./syntax.js";

const INLINE_MATHS = "language-inline-math";
export const DISPLAY_MATHS = "language-math";

export const isMaths = (language: string): boolean => language === INLINE_MATHS || language === DISPLAY_MATHS;

function mathsNode(tex: string, className: string): InlineCode {
  const value = tex
    .replace(/\n[ \t>]*/g, "\n")
    .replace(/^`([^`]+)`$/, "$1")
    .trim();
  return {
    type: "inlineCode",
    value,
    data: { hProperties: { className: [className] }, hChildren: [{ type: "text", value }] },
  };
}

/** Not for `$ a $`, `US$5 or US$6`, `$HOME/$USER` and the like. */
function isInlineMaths(source: string, open: number, close: number): boolean {
  const tex = source.slice(open + 1, close);
  return (
    /^\S(?:.*\S)?$/.test(tex) &&
    !/[\w$]/.test(source[open - 1] ?? "") &&
    !/[\w${]/.test(source[close + 1] ?? "") &&
    !/[/:]$/.test(tex)
  );
}

const areAdjacent = (first: Sign | undefined, second: Sign): boolean => first?.offset === second.offset - 1;

function findFormulas(dollars: readonly Sign[], source: string): Replacement[] {
  const formulas: Replacement[] = [];
  let at = 0;
  while (at + 1 < dollars.length) {
    const first = dollars[at] as Sign;
    const second = dollars[at + 1] as Sign;
    const fourth = dollars[at + 3];
    const opensDisplay = areAdjacent(first, second);
    if (opensDisplay && fourth && areAdjacent(dollars[at + 2], fourth)) {
      const tex = source.slice(second.offset + 1, fourth.offset - 1);
      if (tex.trim()) formulas.push({ first, last: fourth, nodes: [mathsNode(tex, DISPLAY_MATHS)] });
      at += 4;
    } else if (opensDisplay) {
      at += 2;
    } else if (isInlineMaths(source, first.offset, second.offset)) {
      const tex = source.slice(first.offset + 1, second.offset);
      formulas.push({ first, last: second, nodes: [mathsNode(tex, INLINE_MATHS)] });
      at += 2;
    } else {
      at += 1;
    }
  }
  return formulas;
}

export function withMaths(children: RootContent[], { source }: SyntaxContext): RootContent[] {
  if (!children.some((node) => node.type === "text" && node.value.includes("$"))) return children;
  return replaceBetween(children, findFormulas(findSigns(children, "$", source), source));
}
