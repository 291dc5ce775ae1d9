// Two versions of a file to their difference. It is made here, so that no git setting or attribute can alter or hide it.
import { structuredPatch } from "diff";
import { type Content, type Hunk, modeOf, type Version } from "../model/change.js";
import { LIMITS } from "../model/limits.js";
import { sha256 } from "../parse/source.js";

const CONTEXT_LINES = 3;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** Undefined for bytes that are not UTF-8 text. */
export function asText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : decoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** Undefined if the two differ in too many lines to compare. */
export function diffTexts(before: string, after: string): Hunk[] | undefined {
  if (before === after) return [];
  if (!before || !after) {
    const whole = before || after;
    const lines = whole
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => (after ? "+" : "-") + line);
    return [
      { oldStart: 1, newStart: 1, lines: whole.endsWith("\n") ? lines : [...lines, "\\ No newline at end of file"] },
    ];
  }
  return structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES, maxEditLength: LIMITS.diffEdits })
    ?.hunks;
}

export function compareTexts(before: string | undefined, after: string | undefined): Content {
  if (before === undefined || after === undefined) return { kind: "binary" };
  const hunks = diffTexts(before, after);
  return hunks ? { kind: "text", before, after, hunks } : { kind: "large" };
}

/** It holds no line numbers, so it survives a clean rebase. What is not UTF-8 text is named by its blob ids. */
export function digestChange(path: string, before: Version, after: Version, content: Content): string {
  const substance = content.kind === "text" ? content.hunks.map(({ lines }) => lines) : [before, after];
  return sha256(JSON.stringify([path, modeOf(before), modeOf(after), substance])).slice(0, 32);
}
