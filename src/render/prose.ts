// Fills the holes in parsed Markdown, for whichever page shows it.

import { lookup } from "mrmime";
import { escapeHtml } from "../model/html.js";
import { LIMITS } from "../model/limits.js";
import type { RepoPath } from "../model/paths.js";
import { fillHoles, type Link, type LinkTarget, type Prose, UNPUBLISHED_PAGE } from "../model/prose.js";
import type { LeadView } from "./views/parts.js";

/** What differs between a site's page and a report: where links and pictures can lead. */
export interface Surface {
  /** Nothing is then said of a target that cannot be reached: not its path, its title or its description. */
  readonly isPublic?: boolean;
  targetsOf(prose: Prose): readonly LinkTarget[];
  /** Undefined where the target cannot be reached from here. */
  href(target: LinkTarget): string | undefined;
  pictureUrl(target: LinkTarget): string | undefined;
  titleOf(path: RepoPath): string | undefined;
  /** More attributes for a link to another page. */
  preview?(target: LinkTarget): string;
}

/** A picture within the page itself. Shown so, an SVG runs no script and has no address of its own to open. */
export function dataUrl(path: string, bytes: Buffer | undefined): string | undefined {
  return bytes && bytes.length <= LIMITS.embeddedPictureBytes
    ? `data:${lookup(path) ?? "image/x-icon"};base64,${bytes.toString("base64")}`
    : undefined;
}

function linkAttributes(link: Link, target: LinkTarget, surface: Surface): string {
  const href = surface.href(target);
  if (href !== undefined)
    return ` href="${escapeHtml(href)}"${surface.preview?.(target) ?? ""}${link.attributes ?? ""}`;
  if (surface.isPublic) return ' class="link-elsewhere" title="Not published"';
  const hint = target.kind === "unavailable" ? target.reason : target.kind === "remote" ? target.url : target.path;
  return ` class="${target.kind === "unavailable" && target.broken ? "link-broken" : "link-elsewhere"}" title="${escapeHtml(hint)}"`;
}

function picture(link: Link, target: LinkTarget, surface: Surface): string {
  const url = surface.pictureUrl(target);
  if (link.kind === "source") return url ? `<source srcset="${escapeHtml(url)}"${link.attributes}>` : "";
  if (url) return `<img src="${escapeHtml(url)}" alt="${escapeHtml(link.text)}"${link.attributes}>`;
  if (surface.isPublic) return '<span class="picture-absent">Picture not shown</span>';
  const reason = target.kind === "unavailable" && target.broken ? "Missing picture" : "Picture not shown";
  return `<span class="picture-absent" title="${escapeHtml(link.url.slice(0, 200))}">${reason}: ${escapeHtml(link.text || link.url.slice(0, 200))}</span>`;
}

function imageHref(target: LinkTarget, surface: Surface): string {
  const url = surface.pictureUrl(target);
  return url ? ` href="${escapeHtml(url)}"` : "";
}

function tooltip(link: Link, target: LinkTarget, surface: Surface): string {
  const isWithheld = surface.isPublic && surface.href(target) === undefined;
  return isWithheld ? "" : (link.tooltip ?? "");
}

function label(link: Link, target: LinkTarget, surface: Surface): string {
  const title = target.kind === "entry" ? surface.titleOf(target.path) : undefined;
  return escapeHtml(title || (surface.isPublic ? UNPUBLISHED_PAGE : link.url));
}

/** `html` is the prose's own, or its lead's. */
export function proseHtml(prose: Prose, surface: Surface, html = prose.html): string {
  const targets = surface.targetsOf(prose);
  return fillHoles(html, (kind, index) => {
    const [link, target] = [prose.links[index], targets[index]];
    if (!link || !target) return "";
    if (kind === "attributes") return linkAttributes(link, target, surface);
    if (kind === "picture") return picture(link, target, surface);
    if (kind === "image-href") return imageHref(target, surface);
    if (kind === "tooltip") return tooltip(link, target, surface);
    return label(link, target, surface);
  });
}

export function leadView(prose: Prose, surface: Surface): LeadView | undefined {
  const { lead } = prose;
  return lead && { anchor: lead.anchor, html: proseHtml(prose, surface, lead.html) };
}
