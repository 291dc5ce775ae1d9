// A hunk's lines as HTML: highlighted, numbered, and with the changed part of a line marked.
import { highlight } from "../../markdown/highlight.js";
import type { Hunk } from "../../model/change.js";

export interface DiffLine {
  readonly html: string;
  /** Its number in the new version, if it is there. */
  readonly number?: number;
}

const ELEMENTS: Readonly<Record<string, string>> = { "+": "ins", "-": "del", " ": "span" };
/** Characters that would hide or reorder code on the page, or pass for a space. */
const INVISIBLE = /(?![\t\n \u3000])[\p{Cc}\p{Cf}\p{Z}]/gu;
/** What stands for a secret or an odd byte. A real zero is among them, so that it is not taken for `STAND_IN`. */
const MARK = /\[redacted \d+\]|\[byte [\dA-F]{2}\]|\0/g;
/** One character holds a mark's place while its line is highlighted, which would otherwise cut the mark up. */
const STAND_IN = "\0";
const WORD = new RegExp(String.raw`${MARK.source}|\w+|.`, "gsu");

const withStandIns = (text: string): string => text.replace(MARK, STAND_IN);

/** Puts the marks of `text` back into its highlighted form, and makes every character visible. */
function revealMarks(html: string, text: string): string {
  const marks = text.matchAll(MARK);
  return html.replace(INVISIBLE, (character) => {
    const mark = character === STAND_IN ? marks.next().value?.[0] : undefined;
    if (mark?.startsWith("["))
      return `<span class="${mark.startsWith("[byte") ? "unseen" : "redacted"}">${mark}</span>`;
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return `<span class="unseen">U+${code}</span>`;
  });
}

/** The lines without their signs. A carriage return at the end stays only where another line has none. */
function textsOf(lines: readonly string[]): string[] {
  const hasLineEnd = (line: string, at: number): boolean => !line.startsWith("\\") && !lines[at + 1]?.startsWith("\\");
  const allCrlf = lines.filter(hasLineEnd).every((line) => line.endsWith("\r"));
  return lines.map((line, at) => (allCrlf && hasLineEnd(line, at) ? line.slice(1, -1) : line.slice(1)));
}

/** Highlights lines as one text, and closes and reopens the spans that cross a line end. */
function highlightLines(lines: readonly string[], language: string): string[] {
  const open: string[] = [];
  return highlight(lines.join("\n"), language)
    .split("\n")
    .map((line) => {
      const reopened = open.join("");
      for (const [tag] of line.matchAll(/<span[^>]*>|<\/span>/g)) {
        if (tag === "</span>") open.pop();
        else open.push(tag);
      }
      return reopened + line + "</span>".repeat(open.length);
    });
}

/** Marks the characters from `start` to `end` of a highlighted line. */
function markRange(html: string, start: number, end: number): string {
  let at = 0;
  const marked = html.replace(/<[^>]+>|&[^;]+;|[^<&]+/g, (piece) => {
    if (piece.startsWith("<")) return piece;
    const isEntity = piece.startsWith("&");
    const [from, to] = [Math.max(0, start - at), Math.min(isEntity ? 1 : piece.length, end - at)];
    at += isEntity ? 1 : piece.length;
    if (from >= to) return piece;
    return isEntity
      ? `<mark>${piece}</mark>`
      : `${piece.slice(0, from)}<mark>${piece.slice(from, to)}</mark>${piece.slice(to)}`;
  });
  return marked.replaceAll("</mark><mark>", "");
}

/** How much two lines share at each end, in whole words. Undefined if they have too little in common. */
function sharedEnds(old: string, current: string): [start: number, end: number] | undefined {
  const [left = [], right = []] = [old, current].map((line) => line.match(WORD) ?? []);
  const most = Math.min(left.length, right.length);
  let [start, end] = [0, 0];
  while (start < most && left[start] === right[start]) start++;
  while (start + end < most && left.at(-1 - end) === right.at(-1 - end)) end++;
  const [before, after] = [left.slice(0, start).join(""), left.slice(left.length - end).join("")];
  return (before + after).trim().length * 3 >= Math.max(old.trim().length, current.trim().length)
    ? [withStandIns(before).length, withStandIns(after).length]
    : undefined;
}

export function diffLines({ oldStart, newStart, lines: raw }: Hunk, language: string): DiffLine[] {
  const signs = raw.map((line) => line.charAt(0));
  const texts = textsOf(raw);
  const codes = texts.map(withStandIns);
  const side = (wanted: string): string[] =>
    highlightLines(
      codes.filter((_, at) => wanted.includes(signs[at] ?? "")),
      language,
    );
  const [removedLines, newSide] = [signs.includes("-") ? side("-") : [], side(" +")];

  // A run of removed lines that is replaced by as many added ones is compared line by line.
  const ends = new Map<number, [number, number]>();
  for (const { index, 1: removed = "", 2: added = "" } of signs.join("").matchAll(/(-+)(\+*)/g)) {
    for (let at = index; removed.length === added.length && at < index + removed.length; at++) {
      const shared = sharedEnds(texts[at] ?? "", texts[at + removed.length] ?? "");
      if (shared) ends.set(at, shared).set(at + removed.length, shared);
    }
  }

  let [old, current] = [0, 0];
  return signs.map((sign, at) => {
    const element = ELEMENTS[sign];
    if (!element) return { html: '<span class="remark">No line end at the end of the file\n</span>' };
    const [before, after] = [sign === "+" ? undefined : old++, sign === "-" ? undefined : current++];
    const coloured = (after === undefined ? removedLines.shift() : newSide[after]) ?? "";
    const [start, end] = ends.get(at) ?? [];
    const code = start === undefined ? coloured : markRange(coloured, start, (codes[at]?.length ?? 0) - (end ?? 0));
    const visible = revealMarks(code, texts[at] ?? "");
    const number = after === undefined ? undefined : newStart + after;
    return {
      number,
      html: `<${element} data-line="${number ?? oldStart + (before ?? 0)}"><i>${sign}</i>${visible}\n</${element}>`,
    };
  });
}
