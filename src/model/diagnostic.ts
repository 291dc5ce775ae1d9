// A finding as a value.
import { compareText } from "./order.js";
import type { RepoPath } from "./paths.js";
import { type Code, RULES, type Severity } from "./rules.js";

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Diagnostic extends Position {
  readonly code: Code;
  readonly severity: Severity;
  readonly file: RepoPath;
  readonly message: string;
  readonly fix: string;
}

/** A comment that silences one rule on some lines. Its position is its own. */
export interface Ignore extends Position {
  readonly file: RepoPath;
  readonly code: string;
  readonly firstLine: number;
  readonly lastLine: number;
}

/** Also the position of what is not written anywhere in the file. */
export const FILE_START: Position = { line: 1, column: 1 };

export const isFileStart = ({ line, column }: Position): boolean => line === 1 && column === 1;

export function diagnostic(code: Code, file: RepoPath, at: Position, message: string, fix: string): Diagnostic {
  return { code, severity: RULES[code].severity, file, line: at.line, column: at.column, message, fix };
}

export function compareDiagnostics(left: Diagnostic, right: Diagnostic): number {
  return (
    compareText(left.file, right.file) ||
    left.line - right.line ||
    left.column - right.column ||
    compareText(left.code, right.code)
  );
}

export function countSeverities(diagnostics: readonly Diagnostic[]): { errors: number; warnings: number } {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  return { errors, warnings: diagnostics.length - errors };
}

export function describeDiagnostic({ file, line, column, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${message}`;
}
