// Finds where a diagram's source writes its URLs. Mermaid tells us what it has drawn, but not from which line.
import type { Position } from "../model/diagnostic.js";
import { lineIndex } from "../model/line-index.js";
import { capturedSpan } from "../model/span.js";

/** The position is within the diagram's source. */
export interface WrittenUrl extends Position {
  readonly url: string;
}

/** Each pattern captures a URL. They may find too much, so a URL counts only if Mermaid has drawn it. */
const DRAWN_FORMS = [
  // click A "URL", click A href "URL", link A "URL"
  /\b(?:click|link)[ \t][^"\n]{0,200}"([^"\n]+)"/dg,
  // <a href='URL'> and <img src='URL'> in a label, and A@{ img: "URL" }
  /\b(?:href|src|img)[ \t]*[=: ][ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'>,}]+))/dgi,
  // [text](URL) in a label
  /\]\((?:<([^<>\n]+)>|([^\s()<>]+))/dg,
];

/** By the kind of diagram: links that our Mermaid accepts and does not draw. Another viewer may draw them. */
const UNDRAWN_FORMS: Readonly<Record<string, readonly RegExp[]>> = {
  sequence: [
    // link A: Label @ URL
    /^[ \t]*link[ \t][^:\n]+:[^@\n]*@[ \t]*(\S+)/dgm,
    // links A: {"Label": "URL", "Label": "URL"}
    /:(?<=^[ \t]*links[ \t].*"[ \t]*:)[ \t]*"([^"\n]+)"/dgm,
  ],
  c4: [/\$link[ \t]*=[ \t]*"([^"\n]+)"/dg],
};

const LINK_WORD = /\b(?:click|links?|href|img|ticketBaseUrl)\b|\]\(/i;

/** False only for a diagram that has no link and no picture. */
export const mayHoldUrls = (source: string): boolean => LINK_WORD.test(source);

function findUrls(source: string, forms: readonly RegExp[]): WrittenUrl[] {
  const withoutComments = source.replace(/^[ \t]*%%.*/gm, (comment) => " ".repeat(comment.length));
  const locate = lineIndex(source);
  // Two forms may find the same URL.
  const byOffset = new Map<number, WrittenUrl>();
  for (const match of forms.flatMap((form) => [...withoutComments.matchAll(form)])) {
    const { start, end } = capturedSpan(match);
    byOffset.set(start, { ...locate(start), url: source.slice(start, end).trim() });
  }
  return [...byOffset.values()];
}

export const findDrawnUrls = (source: string): WrittenUrl[] => findUrls(source, DRAWN_FORMS);

export const findUndrawnUrls = (source: string, diagramType: string): WrittenUrl[] =>
  findUrls(source, UNDRAWN_FORMS[diagramType] ?? []);
