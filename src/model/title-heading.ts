// Tells a heading that names a page from one that opens a section of it.
import { type Prose, topHeading } from "./prose.js";

/** What the first of several sections is often called. The last are OpenSpec's. */
const FIRST_SECTIONS = new Set([
  ...["summary", "abstract", "tl;dr", "tldr", "overview", "introduction", "contents", "table of contents"],
  ...["motivation", "background", "context", "description", "problem", "purpose", "goal", "goals", "status"],
  ...["why", "what", "added requirements", "modified requirements", "removed requirements", "renamed requirements"],
]);
const NUMBER_OR_MARK = /^\d+\.? |[:?]$/g;
/** How a changelog's sections start. */
const RELEASE = /^\[?(?:v?\d+\.\d+\.\d+|unreleased)\b/i;

const isFirstSection = (heading: string): boolean =>
  RELEASE.test(heading) || FIRST_SECTIONS.has(heading.replace(NUMBER_OR_MARK, "").toLowerCase());

/** The first heading of the top level, unless it is one section among others. */
export function titleHeading(prose: Prose): string | undefined {
  const top = topHeading(prose);
  if (!top?.text) return undefined;
  const followsSection = top !== prose.lead && prose.headings.find(({ depth }) => depth <= 2) !== top;
  const hasPeers = prose.headings.some((heading) => heading.depth === 1 && heading !== top);
  const isSection = followsSection || (hasPeers && isFirstSection(top.text));
  return isSection ? undefined : top.text;
}
