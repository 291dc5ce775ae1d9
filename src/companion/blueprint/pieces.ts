// Cuts a spec's Markdown at its headings and record keys. Every line lands in one piece, so none is lost.
import type { RootContent } from "mdast";

/** Markdown, with the line of the file that it starts on. */
export interface SpecPiece {
  readonly text: string;
  readonly line: number;
}

/** Whole lines of the file, `to` not included, and the top-level nodes in them. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
  readonly nodes: readonly RootContent[];
}

export interface Field extends SpecPiece {
  readonly key: string;
}

type Positioned = Pick<RootContent, "position">;
export const firstLine = (node: Positioned): number => node.position?.start.line ?? 1;
export const lineAfter = (node: Positioned): number => (node.position?.end.line ?? 1) + 1;

export const pieceOf = (lines: readonly string[], from: number, to: number): SpecPiece => ({
  text: lines.slice(from - 1, to - 1).join("\n"),
  line: from,
});

/** What comes before the first heading of at most `depth`, then each such heading with what follows it. */
export function cutAtHeadings(lines: readonly string[], { from, to, nodes }: LineRange, depth: number) {
  const within = (start: number, end: number): LineRange => ({
    from: start,
    to: end,
    nodes: nodes.filter((node) => firstLine(node) >= start && firstLine(node) < end),
  });
  const headings = nodes.filter((node) => node.type === "heading" && node.depth <= depth);
  const starts = [...headings.map(firstLine), to];
  const parts = headings.map((node, at) => {
    const { text, line } = pieceOf(lines, firstLine(node), lineAfter(node));
    const words = text.replace(/^ *#+(?:\s+|$)|\s+#+\s*$|\n *[=-]+\s*$/g, "").replaceAll("\n", " ");
    return { heading: { text: words.trim(), line }, body: within(lineAfter(node), starts[at + 1] ?? to) };
  });
  return { before: within(from, starts[0] ?? to), parts };
}

function dedent(lines: readonly string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent));
}

/**
 * A list item's `Key: value` lines, or none if it opens with anything else.
 * Records only look like YAML: read as that, `colour #fff` would lose its end and a leading backtick would be an error.
 */
export function readFields({ text, line }: SpecPiece): Field[] {
  const found: { key: string; line: number; first: string; rest: string[] }[] = [];
  const unmarked = text.replace(/^ *(?:[-*+]|\d+[.)])/, (marker) => " ".repeat(marker.length));
  const indent = unmarked.search(/\S/);
  let fenced = false;
  for (const [at, row] of unmarked.split("\n").entries()) {
    if (/^\s*(?:```|~~~)/.test(row)) fenced = !fenced;
    const [, key, first = ""] = /^(\p{L}[\p{L}\d _/-]{0,40}):(?:\s+(.*))?$/u.exec(row.trim()) ?? [];
    if (key && !fenced && row.search(/\S/) <= indent) found.push({ key, line: line + at, first, rest: [] });
    else if (found.length === 0) return [];
    else found.at(-1)?.rest.push(row);
  }
  return found.map(({ key, line: start, first, rest }) => ({
    key,
    line: start,
    // A one-line value such as `> 0` or `# of tries` opens no quotation or heading.
    text: [first.replace(/^[>#]|^[-+*](?= |$)/, "\\$&"), ...dedent(rest)].join("\n").trimEnd(),
  }));
}
