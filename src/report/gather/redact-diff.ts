// Takes the secrets out of one file's diff. The diff is made from the real text, so every changed line stays changed.
import type { Hunk, TextContent } from "../../model/change.js";
import { REDACTED } from "../../model/redact.js";
import { shownStart } from "../../model/secrets/files.js";
import type { FindRepeats } from "../../model/secrets/repeats.js";
import { mergeSpans, replaceSpans, type Span } from "../../model/span.js";
import type { DiffSecrets } from "./diff-secrets.js";
import type { Marker } from "./marks.js";

/** One version of a file, and its secrets. */
interface Side {
  /** With plain marks. */
  readonly redactedText: string;
  /** By the index of their line, and measured from its start. */
  readonly spansByLine: ReadonlyMap<number, readonly Span[]>;
}

/** The whole text is searched, since a hunk may begin inside a private key, or below the name of a value. */
function readSide(text: string, spans: readonly Span[]): Side {
  const spansByLine = new Map<number, Span[]>();
  let line = 0;
  let lineStart = 0;
  let lineEnd = text.indexOf("\n");
  for (const { start, end } of spans) {
    while (lineEnd >= 0 && lineEnd < start) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    const inLine = spansByLine.get(line) ?? [];
    inLine.push({ start: start - lineStart, end: end - lineStart });
    spansByLine.set(line, inLine);
  }
  return { redactedText: replaceSpans(text, spans, () => REDACTED), spansByLine };
}

/** `hidesLines` says whether a line that is shown has a mark. */
export function redactDiff(
  content: TextContent,
  found: DiffSecrets,
  findRepeats: FindRepeats,
  marker: Marker,
): { content: TextContent; hidesLines: boolean } {
  const { secretPath } = found;
  const sideOf = (text: string, spans: readonly Span[]): Side =>
    readSide(text, mergeSpans([...spans, ...findRepeats(text)]));
  const before = sideOf(content.before, found.before);
  const after = sideOf(content.after, found.after);

  let hidesLines = false;
  function redactLine(text: string, spans: readonly Span[]): string {
    hidesLines ||= spans.length > 0;
    // In a secret file, the same mark on two variables would say that a password is the user's name.
    const owner = secretPath === undefined ? "" : shownStart(secretPath, text);
    return replaceSpans(text, mergeSpans(spans), (secret) => marker(owner + secret));
  }
  function redactHunk(hunk: Hunk): Hunk {
    let oldIndex = hunk.oldStart - 1;
    let newIndex = hunk.newStart - 1;
    const lines = hunk.lines.map((line) => {
      const sign = line.charAt(0);
      // "\ No newline at end of file" is a line of neither version.
      if (sign === "\\") return line;
      const spans: Span[] = [];
      if (sign !== "+") {
        for (const span of before.spansByLine.get(oldIndex) ?? []) spans.push(span);
        oldIndex++;
      }
      if (sign !== "-") {
        for (const span of after.spansByLine.get(newIndex) ?? []) spans.push(span);
        newIndex++;
      }
      return sign + redactLine(line.slice(1), spans);
    });
    return { ...hunk, lines };
  }
  const hunks = content.hunks.map(redactHunk);
  return { content: { kind: "text", before: before.redactedText, after: after.redactedText, hunks }, hidesLines };
}
