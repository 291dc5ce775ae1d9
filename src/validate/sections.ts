// Checks that a document has the headings that its type must have.
import type { DocsConfig } from "../model/config.js";
import { type Diagnostic, diagnostic, FILE_START } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import { nearest } from "../model/wording.js";

/** An emoji, drawn or by its name. */
const EMOJI = /\p{Extended_Pictographic}|\ufe0f|\u200d|(?<!\w):[\w+-]+:(?!\w)/gu;

/** Emoji, numbering and a closing colon are no part of a heading's name. */
const plain = (heading: string): string =>
  heading
    .replace(EMOJI, "")
    .trim()
    .replace(/^\d+(?:\.\d+)*[.)]?\s+|:$/g, "")
    .replace(/\s+/g, " ")
    .toLowerCase();

export function checkSections({ path, type, prose }: Document, sections: DocsConfig["sections"]): Diagnostic[] {
  const wanted = sections.get(type ?? "");
  if (!wanted) return [];
  const headings = prose.lead ? [prose.lead, ...prose.headings] : prose.headings;
  const present = headings.map(({ text }) => plain(text));
  return wanted
    .filter((heading) => !present.includes(plain(heading)))
    .map((heading) => {
      const alike = nearest(heading, present);
      const fix = alike ? `Rename "${alike}", or add "## ${heading}".` : `Add "## ${heading}".`;
      const message = `A document of the type "${type}" needs the section "${heading}".`;
      return diagnostic("section-missing", path, FILE_START, message, fix);
    });
}
