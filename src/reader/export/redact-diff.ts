// Takes the secrets out of one file's diff. The diff is made from the real text, so every changed line stays changed.
import type { Hunk, TextContent } from "../../model/change.js";
import { findSecrets, REDACTED } from "../../model/redact.js";
import { shownStart, syntaxOf } from "../../model/secrets/files.js";
import { mergeSpans, replaceSpans, type Span } from "../../model/secrets/span.js";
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

/** All of a secret file but its blank lines and the names of its variables. */
function findValues(path: string, text: string): Span[] {
  return [...text.matchAll(/[^\r\n]+/g)].flatMap(({ 0: line, index }) => {
    const start = index + shownStart(path, line).length;
    const end = index + line.length;
    return line.trim() && start < end ? { start, end } : [];
  });
}

export interface DiffRedaction {
  /** The file's path in each version. They differ for a rename. */
  readonly oldPath: string;
  readonly path: string;
  /** Its path as a secret file, if it is one in either version. */
  readonly secretPath?: string;
  /** Exact values to take out. None has a line end. */
  readonly secrets: readonly string[];
  readonly marker: Marker;
}

/** `hidesLines` says whether a line that is shown has a mark. */
export function redactDiff(
  content: TextContent,
  { oldPath, path, secretPath, secrets, marker }: DiffRedaction,
): { content: TextContent; hidesLines: boolean } {
  // A value that is a secret under one of a renamed file's names is one under the other too.
  const syntaxes = [...new Set([syntaxOf(oldPath), syntaxOf(path)])];
  function sideOf(text: string): Side {
    const found = syntaxes.flatMap((syntax) => findSecrets(text, secrets, syntax));
    const values = secretPath === undefined ? [] : findValues(secretPath, text);
    return readSide(text, mergeSpans([...found, ...values]));
  }
  const before = sideOf(content.before);
  const after = sideOf(content.after);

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
      if (sign === "\\") return line;
      const oldSpans = sign === "+" ? undefined : before.spansByLine.get(oldIndex++);
      const newSpans = sign === "-" ? undefined : after.spansByLine.get(newIndex++);
      return sign + redactLine(line.slice(1), [...(oldSpans ?? []), ...(newSpans ?? [])]);
    });
    return { ...hunk, lines };
  }
  const hunks = content.hunks.map(redactHunk);
  return { content: { kind: "text", before: before.redactedText, after: after.redactedText, hunks }, hidesLines };
}
