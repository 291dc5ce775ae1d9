// Drops the findings that a `casefile-ignore` comment silences, and gives the rest their configured severities.

import type { DocsConfig } from "../model/config.js";
import { type Diagnostic, diagnostic, type Ignore } from "../model/diagnostic.js";
import { isCode, RULES } from "../model/rules.js";
import { suggest } from "../model/wording.js";
import { anyPathTest } from "./path-patterns.js";

function unusedComment(ignore: Ignore): Diagnostic {
  const { code, file, firstLine } = ignore;
  if (isCode(code)) {
    const message = `There is no ${code} finding on line ${firstLine}.`;
    return diagnostic("ignore-unused", file, ignore, message, "Remove the comment.");
  }
  const message = code ? `"${code}" is not a rule.` : "The comment names no rule.";
  const fix = suggest(code, Object.keys(RULES), "Name the finding's code.");
  return diagnostic("ignore-unused", file, ignore, message, fix);
}

const keyOf = ({ code, file }: Ignore | Diagnostic, line: number): string => `${code} ${line} ${file}`;

/** The first comment for each rule and line. Two comments are about the same lines, or share none. */
function commentsByLine(ignores: readonly Ignore[]): Map<string, Ignore> {
  const comments = new Map<string, Ignore>();
  for (const ignore of ignores) {
    if (comments.has(keyOf(ignore, ignore.firstLine))) continue;
    for (let line = ignore.firstLine; line <= ignore.lastLine; line++) comments.set(keyOf(ignore, line), ignore);
  }
  return comments;
}

/** The findings that no comment silences, and one for each comment that silences nothing. */
function applyComments(found: readonly Diagnostic[], ignores: readonly Ignore[]): Diagnostic[] {
  const comments = commentsByLine(ignores);
  const unused = new Set(ignores);
  const kept: Diagnostic[] = [];
  for (const finding of found) {
    const comment = comments.get(keyOf(finding, finding.line));
    if (comment) unused.delete(comment);
    else kept.push(finding);
  }
  return [...kept, ...[...unused].map(unusedComment)];
}

export function applySeverities(
  found: readonly Diagnostic[],
  ignores: readonly Ignore[],
  settings: DocsConfig["severities"],
): Diagnostic[] {
  const layers = settings.map(({ paths, rules }) => ({ rules, covers: paths ? anyPathTest(paths) : () => true }));
  return applyComments(found, ignores).flatMap((finding) => {
    const layer = layers.findLast(({ rules, covers }) => rules[finding.code] && covers(finding.file));
    const severity = layer?.rules[finding.code];
    if (severity === "off") return [];
    return severity ? { ...finding, severity } : finding;
  });
}
