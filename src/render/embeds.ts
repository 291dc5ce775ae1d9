// What is written as a picture: an image, a video or a sound, or else a link to the file.
import { schemeClass } from "../markdown/themed-pictures.js";
import { playerForUrl, playerOf } from "../model/file-kinds.js";
import { escapeHtml } from "../model/html.js";
import { baseName } from "../model/paths.js";
import type { Link, LinkTarget } from "../model/prose.js";
import { shorten } from "../model/wording.js";
import { isBroken, nameOf } from "./dead-links.js";
import type { Surface } from "./prose.js";

const SHOWN_URL_LENGTH = 200;
const NOUNS = { video: "Video", audio: "Audio", img: "Picture" } as const;
type Tag = keyof typeof NOUNS;

function tagOf(link: Link, target: LinkTarget): Tag {
  const player = "path" in target ? playerOf(target.path) : playerForUrl(link.url);
  return player ?? "img";
}

const anchor = (href: string, text: string): string => `<a href="${escapeHtml(href)}">${escapeHtml(text)}</a>`;

function shown(tag: Tag, url: string, link: Link): string {
  const { text, attributes = "" } = link;
  const source = `src="${escapeHtml(url)}"`;
  if (tag === "img") return `<img ${source} alt="${escapeHtml(text)}"${attributes}>`;
  const label = text ? ` aria-label="${escapeHtml(text)}"` : "";
  return `<${tag} controls preload="metadata" ${source}${label}${attributes}></${tag}>`;
}

function absent(tag: Tag, link: Link, target: LinkTarget, surface: Surface): string {
  const noun = NOUNS[tag];
  if (surface.isPublic) return `<span class="picture-absent">${noun} not shown</span>`;
  const opening = isBroken(target) ? `Missing ${noun.toLowerCase()}` : `${noun} not shown`;
  const written = shorten(link.url, SHOWN_URL_LENGTH);
  const name = link.text || written;
  const href = surface.href(target);
  const subject = href === undefined ? escapeHtml(name) : anchor(href, name);
  const reason = surface.whyWithheld?.(target);
  const ending = reason ? ` (${escapeHtml(reason)})` : "";
  return `<span class="picture-absent" title="${escapeHtml(written)}">${opening}: ${subject}${ending}</span>`;
}

function fileHtml(link: Link, target: LinkTarget, surface: Surface): string {
  const url = surface.pictureUrl(target);
  const tag = tagOf(link, target);
  if (link.kind === "source") {
    return url && tag === "img" ? `<source srcset="${escapeHtml(url)}"${link.attributes}>` : "";
  }
  if (url) return shown(tag, url, link);
  const href = target.kind === "file" && tag === "img" ? surface.href(target) : undefined;
  if (href !== undefined) return anchor(href, link.text || baseName(nameOf(link, target)));
  return absent(tag, link, target, surface);
}

export function embedHtml(link: Link, target: LinkTarget, surface: Surface): string {
  const html = fileHtml(link, target, surface);
  const className = link.kind === "image" ? schemeClass(link.url) : undefined;
  // The class is on a wrapper, so that it also hides the zoom button, or the note that stands for the picture.
  return className ? `<span class="${className}">${html}</span>` : html;
}
