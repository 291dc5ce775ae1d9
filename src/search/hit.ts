// Turns a stored page into a hit: its best section, and a snippet that shows why it matched.
import type { StoredPage, StoredSection } from "./format.js";
import { coverage, type Finder, rangesOf, type TermOccurrence } from "./highlight.js";
import type { TextRange } from "./phrases.js";

export interface Hit {
  /** Relative to the site's root, with the best section's anchor. */
  url: string;
  /** In the repository. */
  path: string;
  title: string;
  /** Another page of the site has the same title, so it takes the path to tell them apart. */
  isTitleShared: boolean;
  id?: string;
  type?: string;
  status?: string;
  /** Empty when the hit is the top of the page, or the heading only repeats the title. */
  heading: string;
  snippet: { text: string; ranges: TextRange[] };
  /** What to highlight in the fields of the same names. */
  ranges: { title: TextRange[]; id: TextRange[]; heading: TextRange[] };
}

/** How many characters a snippet shows before its first match. */
const LEAD = 40;
const SNIPPET_LENGTH = 180;
/** Bounds the work on text that is nothing but matches. */
const MOST_IN_WINDOW = 32;

/** `isNamed` says that the query is the page's exact title, id or number. */
export function describeHit([label, sections]: StoredPage, find: Finder, isNamed: boolean): Hit {
  const [url, path, title, id, type, status, isTitleShared] = label;
  const inTitle = find(title);
  const inId = find(id);
  const best = bestSection(sections, find);
  const [anchor, sectionHeading] = best.section;
  // When the page's name says as much as any section does, the reader wants the page from its top.
  const toTop = isNamed || coverage([...inTitle, ...inId]) >= best.covered;
  const heading = toTop || sectionHeading === title ? "" : sectionHeading;
  const fromOpening = isNamed || best.covered === 0;
  const firstSection = fromOpening ? 0 : sections.indexOf(best.section);
  // A heading straight above another has no text of its own.
  const texts = sections.slice(firstSection).map(([, , text]) => text);
  const source = texts.find((text) => text.trim()) ?? "";
  return {
    url: toTop || !anchor ? url : withAnchor(url, anchor),
    path,
    title,
    isTitleShared: isTitleShared === 1,
    ...(id && { id }),
    ...(type && { type }),
    ...(status && { status }),
    heading,
    snippet: cutSnippet(source, fromOpening ? 0 : best.focus, find),
    ranges: { title: rangesOf(inTitle), id: rangesOf(inId), heading: rangesOf(find(heading)) },
  };
}

function withAnchor(url: string, anchor: string): string {
  // Half a surrogate pair cannot be encoded.
  const wellFormed = anchor.replace(/\p{Cs}/gu, "\ufffd");
  return `${url}#${encodeURIComponent(wellFormed)}`;
}

const markedShare = (text: string, occurrences: TermOccurrence[]): number =>
  rangesOf(occurrences).reduce((share, [start, end]) => share + (end - start) / text.length, 0);

/**
 * What counts most is how much of the query a section covers, then its heading alone, then one snippet alone.
 * Of two headings, the one that says less besides wins.
 */
function bestSection(sections: StoredSection[], find: Finder) {
  let best = { section: ["", "", ""] as StoredSection, score: 0, covered: 0, focus: 0 };
  for (const section of sections) {
    const [, heading, text] = section;
    const inHeading = find(heading);
    const inText = find(text);
    const window = bestWindow(inText);
    const covered = coverage([...inHeading, ...inText]);
    const score = 4 * covered + (2 + markedShare(heading, inHeading)) * coverage(inHeading) + window.covered;
    if (score > best.score) best = { section, score, covered, focus: window.focus };
  }
  return best;
}

/** `focus` is where the stretch of one snippet's length starts that covers most of the query. */
function bestWindow(occurrences: TermOccurrence[]) {
  const whole = coverage(occurrences);
  let best = { covered: 0, focus: 0 };
  for (const [first, { start }] of occurrences.entries()) {
    const nearby = occurrences.slice(first, first + MOST_IN_WINDOW);
    const covered = coverage(nearby.filter(({ end }) => end <= start + SNIPPET_LENGTH - 2 * LEAD));
    if (covered > best.covered) best = { covered, focus: start };
    if (covered === whole) break;
  }
  return best;
}

/** Cuts at spaces where it can, and never through a surrogate pair. */
function cutSnippet(source: string, focus: number, find: Finder): Hit["snippet"] {
  let start = Math.max(0, focus - LEAD);
  if (start > 0) start += source.slice(start, focus).search(/\s/) + 1;
  let end = Math.min(source.length, start + SNIPPET_LENGTH);
  if (end < source.length) end -= /\s\S{0,20}$/.exec(source.slice(start, end))?.[0].length ?? 0;
  const body = source
    .slice(start, end)
    .replace(/^\p{Cs}|\p{Cs}$/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  const opening = start > 0 ? "…" : "";
  const closing = end < source.length ? "…" : "";
  const text = opening + body + closing;
  return { text, ranges: rangesOf(find(text)) };
}
