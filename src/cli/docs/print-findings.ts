// Findings for a person: each with its line, a caret and the fix.
import type { Diagnostic } from "../../model/diagnostic.js";
import { paint, printable, say } from "../terminal.js";

/** A longer line is cut to this many characters. */
const EXCERPT_LENGTH = 110;
/** How many of them come before the caret. */
const LEAD_IN = 50;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]|\p{Emoji_Presentation}/gu;
const COMBINING_MARKS = /\p{M}/gu;

/** How many cells of a terminal the text takes. */
function cells(text: string): number {
  const oneForEachCell = printable(text).replace(COMBINING_MARKS, "").replace(DOUBLE_WIDTH, "  ");
  return [...oneForEachCell].length;
}

/** The part of a line that is shown, split at the caret. */
function excerpt(source: string, column: number): { before: string; after: string } {
  const caret = column - 1;
  const start = source.length > EXCERPT_LENGTH ? Math.max(0, caret - LEAD_IN) : 0;
  const end = start + EXCERPT_LENGTH;
  const before = source.slice(start, caret);
  const after = source.slice(caret, end);
  return { before: start > 0 ? `…${before}` : before, after: source.length > end ? `${after}…` : after };
}

export function printFindings(findings: readonly Diagnostic[], lineOf: (finding: Diagnostic) => string): void {
  for (const finding of findings) {
    const { file, line, column, severity, code, message, fix } = finding;
    const colour = severity === "error" ? "red" : "yellow";
    say(paint("bold", `${file}:${line}:${column}`), ": ", paint(colour, severity), ` ${code}: ${message}`);
    const source = lineOf(finding);
    if (source.trim()) {
      const { before, after } = excerpt(source, column);
      const blankGutter = " ".repeat(String(line).length);
      say(paint("dim", `  ${line} | `), (before + after).toWellFormed());
      say(paint("dim", `  ${blankGutter} | `), " ".repeat(cells(before)), paint(colour, "^"));
    }
    say(paint("green", "  fix: "), fix);
    say();
  }
}
