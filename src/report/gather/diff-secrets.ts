// Finds the secrets in the two versions of a file.

import type { Texts } from "../../model/change.js";
import { unique } from "../../model/plain-data.js";
import { findSecrets } from "../../model/redact.js";
import { isSecretFile, shownStart, syntaxOf } from "../../model/secrets/files.js";
import { looksGenerated } from "../../model/secrets/values.js";
import { mergeSpans, type Span, textsAt } from "../../model/span.js";

export interface DiffSecrets {
  readonly before: readonly Span[];
  readonly after: readonly Span[];
  /** The secrets themselves, to look for in the rest of the change. */
  readonly values: readonly string[];
  /** The file's path as a secret file, if it is one in either version. */
  readonly secretPath?: string;
}

/** All of a secret file but its blank lines and the names of its variables. */
function findValues(path: string, text: string): Span[] {
  return [...text.matchAll(/[^\r\n]+/g)].flatMap((match) => {
    const [line] = match;
    const start = match.index + shownStart(path, line).length;
    const end = match.index + line.length;
    return line.trim() && start < end ? { start, end } : [];
  });
}

/** A secret file also holds hosts and ports, which are no secrets elsewhere. A file of one word holds just the secret. */
function secretsAmong(values: readonly string[], text: string): string[] {
  if (values[0] === text.trim()) return [...values];
  return values.map((value) => value.replace(/^ ?["']?|["']$/g, "")).filter(looksGenerated);
}

/** `paths` are the file's in each version. `secrets` are exact values to find as well, and none has a line end. */
export function findDiffSecrets(texts: Texts, paths: readonly string[], secrets: readonly string[]): DiffSecrets {
  const secretPath = paths.find((path) => isSecretFile(path, texts.before) || isSecretFile(path, texts.after));
  // A value that is a secret under one of a renamed file's names is one under the other too.
  const syntaxes = unique(paths.map(syntaxOf));
  function search(text: string): { spans: Span[]; values: string[] } {
    const found = syntaxes.flatMap((syntax) => findSecrets(text, secrets, syntax));
    const hidden = secretPath === undefined ? [] : findValues(secretPath, text);
    const values = [...textsAt(text, found), ...secretsAmong(textsAt(text, hidden), text)];
    return { spans: mergeSpans([...found, ...hidden]), values };
  }
  const before = search(texts.before);
  const after = search(texts.after);
  return { before: before.spans, after: after.spans, values: [...before.values, ...after.values], secretPath };
}
