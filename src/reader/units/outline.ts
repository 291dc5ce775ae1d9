// A unit's outline is all that the rest of the site can know of it. Most edits to a document's text leave it as it was.
import { isDeepStrictEqual } from "node:util";
import type { ParsedUnit } from "./parsed-unit.js";

/** Only the document's own page shows its HTML, and only findings tell where in the file a link stands. */
function outlineOf({ entry, module, ignores }: ParsedUnit): unknown {
  if (entry?.kind !== "document") return [entry, module];
  const links = entry.prose.links.map((link) => ({ ...link, line: 0, column: 0 }));
  return [{ ...entry, prose: { ...entry.prose, html: "", links } }, ignores];
}

export const haveSameOutline = (left: ParsedUnit, right: ParsedUnit): boolean =>
  isDeepStrictEqual(outlineOf(left), outlineOf(right));
