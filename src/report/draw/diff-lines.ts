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
    if (mark?.startsWith("[byte")) return `<span class="unseen">${mark}</span>`;
    if (mark?.startsWith("[redacted")) return `<span class="redacted">${mark}</span>`;
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return `<span class="unseen">U+${code}</span>`;
  });
}

/** The lines without their signs. A carriage return at the end stays only where another line has none. */
function textsOf(lines: readonly string[]): string[] {
  // In a diff, a line that starts with a backslash says that the line above has no line end.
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
    const length = isEntity ? 1 : piece.length;
    const from = Math.max(0, start - at);
    const to = Math.min(length, end - at);
    at += length;
    if (from >= to) return piece;
    if (isEntity) return `<mark>${piece}</mark>`;
    return `${piece.slice(0, from)}<mark>${piece.slice(from, to)}</mark>${piece.slice(to)}`;
  });
  return marked.replaceAll("</mark><mark>", "");
}

/** How many characters two lines share at each end. */
interface SharedEnds {
  readonly start: number;
  readonly end: number;
}

/** Counts in whole words. Undefined if the lines share less than a third of the longer one. */
function sharedEnds(oldLine: string, newLine: string): SharedEnds | undefined {
  const oldWords = oldLine.match(WORD) ?? [];
  const newWords = newLine.match(WORD) ?? [];
  const most = Math.min(oldWords.length, newWords.length);
  let leading = 0;
  while (leading < most && oldWords[leading] === newWords[leading]) leading++;
  let trailing = 0;
  while (leading + trailing < most && oldWords.at(-1 - trailing) === newWords.at(-1 - trailing)) trailing++;
  const prefix = oldWords.slice(0, leading).join("");
  const suffix = oldWords.slice(oldWords.length - trailing).join("");
  const longer = Math.max(oldLine.trim().length, newLine.trim().length);
  if ((prefix + suffix).trim().length < longer / 3) return undefined;
  return { start: withStandIns(prefix).length, end: withStandIns(suffix).length };
}

/** By each line's index. A run of removed lines that is replaced by as many added ones is compared line by line. */
function compareReplacedLines(signs: readonly string[], texts: readonly string[]): Map<number, SharedEnds> {
  const ends = new Map<number, SharedEnds>();
  for (const run of signs.join("").matchAll(/(-+)(\+*)/g)) {
    const [, removed = "", added = ""] = run;
    if (removed.length !== added.length) continue;
    for (let oldAt = run.index; oldAt < run.index + removed.length; oldAt++) {
      const newAt = oldAt + removed.length;
      const shared = sharedEnds(texts[oldAt] ?? "", texts[newAt] ?? "");
      if (!shared) continue;
      ends.set(oldAt, shared);
      ends.set(newAt, shared);
    }
  }
  return ends;
}

/** Each line's HTML, by its index. The removed lines are highlighted apart, so that the new version reads as code. */
function highlightHunk(signs: readonly string[], codes: readonly string[], language: string): string[] {
  const removed = codes.filter((_, at) => signs[at] === "-");
  const kept = codes.filter((_, at) => signs[at] === " " || signs[at] === "+");
  const removedHtml = (removed.length > 0 ? highlightLines(removed, language) : []).values();
  const keptHtml = highlightLines(kept, language).values();
  return signs.map((sign) => {
    if (!ELEMENTS[sign]) return "";
    const side = sign === "-" ? removedHtml : keptHtml;
    return side.next().value ?? "";
  });
}

/** `untested` has the numbers of the added lines that no test ran. */
export function diffLines(
  { oldStart, newStart, lines }: Hunk,
  language: string,
  untested: ReadonlySet<number>,
): DiffLine[] {
  const signs = lines.map((line) => line.charAt(0));
  const texts = textsOf(lines);
  const codes = texts.map(withStandIns);
  const highlighted = highlightHunk(signs, codes, language);
  const ends = compareReplacedLines(signs, texts);

  function contentOf(at: number): string {
    let html = highlighted[at] ?? "";
    const shared = ends.get(at);
    if (shared) html = markRange(html, shared.start, (codes[at]?.length ?? 0) - shared.end);
    return revealMarks(html, texts[at] ?? "");
  }

  let oldNumber = oldStart - 1;
  let newNumber = newStart - 1;
  return signs.map((sign, at) => {
    const element = ELEMENTS[sign];
    if (!element) return { html: '<span class="remark">No line end at the end of the file\n</span>' };
    if (sign !== "+") oldNumber += 1;
    if (sign !== "-") newNumber += 1;
    const number = sign === "-" ? undefined : newNumber;
    const shownNumber = number ?? oldNumber;
    const mark = sign === "+" && untested.has(newNumber) ? ' class="untested"' : "";
    const html = `<${element} data-line="${shownNumber}"${mark}><i>${sign}</i>${contentOf(at)}\n</${element}>`;
    return { number, html };
  });
}
