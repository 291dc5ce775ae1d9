// Leaves a hole at each link and picture of a drawn diagram, so that they are resolved and checked like those in prose.
import type { Position } from "../model/diagnostic.js";
import { hole, type Link } from "../model/prose.js";
import { unescapeSvg } from "./diagram.js";
import { findDrawnUrls, findUndrawnUrls, type WrittenUrl } from "./diagram-urls.js";
import type { CodeBlock, Enriched } from "./enrich.js";
import { classifyUrl, isPictureData } from "./urls.js";

// Mermaid puts a node's tooltip before its link, and a label's tooltip within it.
const ANCHOR = /(<title>[^<]*<\/title>)?<a((?: [\w:-]+="[^"]*")+)>(<title>[^<]*<\/title>)?/g;
const IMAGE = /<image((?: [\w:-]+="[^"]*")+)/g;
const HREF = / href="([^"]*)"/;
const UNDERLINE = ' text-decoration="underline"';

const hrefOf = (attributes: string): string => unescapeSvg(HREF.exec(attributes)?.[1] ?? "");

/** Adds the diagram's URLs to `found`, and gives its HTML with holes. */
export function linkDiagram(html: string, diagramType: string, block: CodeBlock, found: Enriched): string {
  const { links, unsafeUrls } = found;
  const written = findDrawnUrls(block.code);
  const undrawn = findUndrawnUrls(block.code, diagramType);
  /** The written URLs that no drawn link has been traced to yet. */
  const unclaimed = new Set(written);
  const linkIndexes = new Map<WrittenUrl, number>();
  const drawnKinds = new Map<string, Link["kind"]>();

  function inFile({ line, column }: Position): Position {
    return { line: block.line + line, column: block.column + column - 1 };
  }

  function addLink(kind: Link["kind"], place: WrittenUrl, tooltip?: string): number {
    links.push({ ...inFile(place), kind, url: place.url, text: "", inDiagram: true, tooltip });
    return links.length - 1;
  }

  /** A URL that Mermaid has put together, as for a ticket, is placed on the diagram's first line. */
  function addDrawn(kind: Link["kind"], url: string, tooltip?: string): number {
    const places = written.filter((place) => place.url === url);
    const place = places.find((one) => unclaimed.has(one)) ?? places[0] ?? { line: 1, column: 1, url };
    unclaimed.delete(place);
    drawnKinds.set(url, kind);
    // One URL may be drawn several times, as for `click A,B` or a label that wraps.
    const index = linkIndexes.get(place) ?? addLink(kind, place, tooltip);
    linkIndexes.set(place, index);
    return index;
  }

  function anchor(whole: string, before: string | undefined, attributes: string, within: string | undefined): string {
    const url = hrefOf(attributes);
    if (classifyUrl(url) !== "local") return whole;
    const index = addDrawn("link", url, within ?? before);
    const underline = attributes.includes(UNDERLINE) ? UNDERLINE : "";
    return `<a${hole("attributes", index)}${underline}>${hole("tooltip", index)}`;
  }

  function image(_whole: string, attributes: string): string {
    const index = addDrawn("image", hrefOf(attributes));
    return `<image${hole("image-href", index)}${attributes.replace(HREF, "")}`;
  }

  const linked = html.replace(ANCHOR, anchor).replace(IMAGE, image);

  // A URL that is written twice and drawn once is still checked in both places.
  for (const place of unclaimed) {
    const kind = drawnKinds.get(place.url);
    if (kind) addLink(kind, place);
  }
  for (const place of undrawn) if (classifyUrl(place.url) === "local") addLink("link", place);
  for (const place of [...written, ...undrawn])
    if (classifyUrl(place.url) === "unsafe" && !isPictureData(place.url)) unsafeUrls.push(inFile(place));

  // A screen reader does not look for links within an image.
  return linked.includes("</a>") ? linked.replace(' role="img"', ' role="group"') : linked;
}
