// Validates again after the text of some documents has changed, and nothing else. Only the texts concerned are checked.
import { isDeepStrictEqual } from "node:util";
import type { Ignore } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import type { RepoPath } from "../model/paths.js";
import type { ReadListed } from "../model/source.js";
import type { Records } from "./records.js";
import { type CheckedText, graphOf, putTogether, textChecker, type Validation } from "./validate.js";

/** Whether the first half of validation cannot tell two versions of a document apart. */
export function differsOnlyInText(before: Document, after: Document, { records }: Validation): boolean {
  function recordOf(document: Document): unknown {
    const { prose, diagnostics: _, ...fields } = document;
    return [fields, prose.lead?.text, prose.hasMadeContent, records.catalogue.usesNames(document)];
  }
  return isDeepStrictEqual(recordOf(before), recordOf(after));
}

type Rewritten = ReadonlyMap<RepoPath, Document>;

function withNewTexts(records: Records, rewritten: Rewritten): Records {
  const byPath = new Map(records.known.byPath);
  const byId = new Map(records.known.byId);
  const documents = records.known.documents.map((earlier) => {
    const { path, id } = earlier;
    const parsed = rewritten.get(path);
    if (!parsed) return earlier;
    // Validation may have given it another title or status, which still hold.
    const document = { ...earlier, prose: parsed.prose, diagnostics: parsed.diagnostics };
    byPath.set(path, document);
    if (id !== undefined && byId.get(id) === earlier) byId.set(id, document);
    return document;
  });
  return { ...records, known: { ...records.known, documents, byPath, byId } };
}

/** An included link is read in two ways, and only one leaves a target. So it may concern any text. */
function concerns({ entry, links }: CheckedText, rewritten: Rewritten): boolean {
  if (rewritten.has(entry.path)) return true;
  return links.some(
    ({ targets, included }) =>
      included.length > 0 || targets.some((target) => target.kind === "entry" && rewritten.has(target.path)),
  );
}

/** Each of `rewritten` must differ only in text from the version that `last` was made from. */
export function revalidate(
  last: Validation,
  rewritten: Rewritten,
  ignores: readonly Ignore[],
  read: ReadListed,
): Validation {
  const records = withNewTexts(last.records, rewritten);
  const check = textChecker(records, read);
  const texts = last.texts.map((text) =>
    concerns(text, rewritten) ? check(records.known.byPath.get(text.entry.path) ?? text.entry) : text,
  );
  const keepsEdges = texts.every(({ edges }, at) => isDeepStrictEqual(edges, last.texts[at]?.edges));
  return putTogether(records, texts, keepsEdges ? last.model : graphOf(records, texts), ignores);
}
