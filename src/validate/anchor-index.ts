// Looks up a page's anchors and headings, at a cost that does not grow with the page.
import { groupBy, lazy, rememberFor } from "../model/plain-data.js";
import type { Heading, Prose } from "../model/prose.js";
import { type Shortlist, shortlistOf } from "../model/shortlist.js";
import { nameKey, sameName, sameWords, wordsKey } from "../model/wording.js";

export interface AnchorIndex {
  has(anchor: string): boolean;
  /** The anchor that is written so, or else the first that looks the same. */
  byLook(name: string): string | undefined;
  /** Whether an anchor is this name, or starts with it and a dot. */
  hasPackage(name: string): boolean;
  readonly like: Shortlist;
}

/** Nobody sees how an accent is encoded, or the mark that draws an emoji in colour. */
const visible = (anchor: string): string => anchor.normalize("NFC").replaceAll("\ufe0f", "");

export const anchorIndexOf = rememberFor((anchors: Prose["anchors"]): AnchorIndex => {
  const exact = new Set(anchors);
  const alike = lazy(() => groupBy(anchors, visible));
  const packages = lazy(() => new Set(anchors.map((anchor) => anchor.split(".")[0])));
  return {
    has: (anchor) => exact.has(anchor),
    byLook: (name) => (exact.has(name) ? name : alike().get(visible(name))?.[0]),
    hasPackage: (name) => packages().has(name),
    like: shortlistOf(anchors),
  };
});

const headingIndexOf = rememberFor((headings: Prose["headings"]) => ({
  byName: groupBy(headings, ({ text }) => nameKey(text)),
  byWords: groupBy(headings, ({ text }) => wordsKey(text)),
}));

/** The first heading of this name, or else the first with the same words. */
export function headingNamed({ lead, headings }: Prose, name: string): Heading | undefined {
  const { byName, byWords } = headingIndexOf(headings);
  const named = sameName(lead?.text, name) ? lead : byName.get(nameKey(name))?.[0];
  if (named) return named;
  return sameWords(lead?.text, name) ? lead : byWords.get(wordsKey(name))?.[0];
}
