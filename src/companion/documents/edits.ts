// Small replacements in a file that leave every other byte as it is.
import type { Position } from "../../model/diagnostic.js";
import { Failure } from "../../model/failure.js";
import type { RepoPath } from "../../model/paths.js";

export interface Edit extends Position {
  readonly file: RepoPath;
  readonly from: string;
  readonly to: string;
}

/** Positions are those of the decoded text, which has no byte-order mark and one kind of line end. */
export function applyEdits(bytes: Buffer, edits: readonly Edit[]): Buffer {
  const text = bytes.toString();
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const lines = text.slice(mark.length).split(/(?<=\n|\r(?!\n))/);
  // From right to left, so that no edit shifts the column of another.
  for (const { file, line, column, from, to } of edits.toSorted((left, right) => right.column - left.column)) {
    const current = lines[line - 1] ?? "";
    if (!current.startsWith(from, column - 1))
      throw new Failure("conflict", `${file}:${line} has changed while it was being read.`, "Run the command again.");
    lines[line - 1] = current.slice(0, column - 1) + to + current.slice(column - 1 + from.length);
  }
  return Buffer.from(mark + lines.join(""));
}
