// Finds `$…$` and `$$…$$` as GitHub does. It runs after parsing, so that prices never swallow the markup between them.
import type { InlineCode, RootContent, Text } from "mdast";
import { type Occurrence, occurrences, sliceText } from "./source-offsets.js";
import type { SyntaxContext } from "./syntax.js";

const INLINE_MATHS = "language-inline-math";
export const DISPLAY_MATHS = "language-math";

export const isMaths = (language: string): boolean => language === INLINE_MATHS || language === DISPLAY_MATHS;

interface Dollar extends Occurrence {
  /** The index of the text node that holds it, among its siblings. */
  readonly child: number;
}

interface Formula {
  readonly first: Dollar;
  readonly last: Dollar;
  readonly node: InlineCode;
}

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

function findDollars(children: readonly RootContent[], source: string): Dollar[] {
  return children.flatMap((node, child) => {
    if (node.type !== "text") return [];
    const unescaped = occurrences(node, "$", source).filter(({ escaped }) => !escaped);
    return unescaped.map((found) => ({ ...found, child }));
  });
}

const areAdjacent = (first: Dollar | undefined, second: Dollar): boolean => first?.offset === second.offset - 1;

function findFormulas(dollars: readonly Dollar[], source: string): Formula[] {
  const formulas: Formula[] = [];
  let at = 0;
  while (at + 1 < dollars.length) {
    const first = dollars[at] as Dollar;
    const second = dollars[at + 1] as Dollar;
    const fourth = dollars[at + 3];
    const opensDisplay = areAdjacent(first, second);
    if (opensDisplay && fourth && areAdjacent(dollars[at + 2], fourth)) {
      const tex = source.slice(second.offset + 1, fourth.offset - 1);
      if (tex.trim()) formulas.push({ first, last: fourth, node: mathsNode(tex, DISPLAY_MATHS) });
      at += 4;
    } else if (opensDisplay) {
      at += 2;
    } else if (isInlineMaths(source, first.offset, second.offset)) {
      const tex = source.slice(first.offset + 1, second.offset);
      formulas.push({ first, last: second, node: mathsNode(tex, INLINE_MATHS) });
      at += 2;
    } else {
      at += 1;
    }
  }
  return formulas;
}

export function withMaths(children: RootContent[], { source }: SyntaxContext): RootContent[] {
  const formulas = findFormulas(findDollars(children, source), source);
  if (formulas.length === 0) return children;
  const result: RootContent[] = [];

  /** A dollar left undefined is that end of `children`. */
  function copyBetween(after: Dollar | undefined, before: Dollar | undefined): void {
    const lastChild = before?.child ?? children.length - 1;
    for (let child = after?.child ?? 0; child <= lastChild; child++) {
      const from = after?.child === child ? { index: after.index + 1, offset: after.offset + 1 } : undefined;
      const to = before?.child === child ? before : undefined;
      const node = children[child] as RootContent;
      if (from || to) result.push(...sliceText(node as Text, from, to));
      else result.push(node);
    }
  }

  let copiedTo: Dollar | undefined;
  for (const { first, last, node } of formulas) {
    copyBetween(copiedTo, first);
    result.push(node);
    copiedTo = last;
  }
  copyBetween(copiedTo, undefined);
  return result;
}
