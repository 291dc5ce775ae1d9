// Joins each link to what it names.

import { classifyUrl } from "../markdown/urls.js";
import { embeddedName } from "../markdown/wiki-links.js";
import { noteAnchor } from "../model/anchors.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { playerOf } from "../model/file-kinds.js";
import type { Entry } from "../model/model.js";
import { isPicture, type RepoPath } from "../model/paths.js";
import type { Link, LinkTarget, Prose } from "../model/prose.js";
import { likelySlip, suggest } from "../model/wording.js";
import type { Catalogue } from "./catalogue.js";
import { findAnchor, wikiFragment } from "./link-anchors.js";
import { splitUrl } from "./link-paths.js";
import { broken, findTarget, IN_OTHER_REPOSITORY, locate, MADE_ELSEWHERE, type Report } from "./locate.js";

/** Docusaurus's way to say that a path is not its own, and must not be checked. */
const UNCHECKED = /^pathname:\/\//;
const NO_LINK: LinkTarget = { kind: "unavailable", broken: false, reason: "No page has this name", isText: true };

function entryTarget(
  entry: Entry,
  prose: Prose | undefined,
  fragment: string,
  catalogue: Catalogue,
  report: Report,
): LinkTarget {
  const { path } = entry;
  if (!prose) return { kind: "entry", path, anchor: fragment };
  const anchor = findAnchor(prose, fragment, catalogue, report);
  if (anchor || entry.kind !== "task") return { kind: "entry", path, anchor };
  // A task's page holds all its notes, so the link goes to where this one starts.
  return { kind: "entry", path, anchor: noteAnchor(prose) };
}

/** `[[word]]` is also how some write a key or a table. It is text where nothing says that this team links so. */
function isBracketedWord(url: string, catalogue: Catalogue): boolean {
  if (!/^[\p{L}_]+$/u.test(url) || catalogue.linksByName()) return false;
  return likelySlip(url, catalogue.wikiNamesLike(url)) === undefined;
}

function resolveWiki(link: Link, from: Prose, catalogue: Catalogue, report: Report): LinkTarget {
  const { written: id, fragment } = splitUrl(link.url);
  const entry = id ? (catalogue.byId.get(id) ?? catalogue.byFileName(id)) : catalogue.ownerOf(from.path)?.entry;
  if (entry) {
    const prose = id ? catalogue.ownerOf(entry.path)?.prose : from;
    return entryTarget(entry, prose, prose ? wikiFragment(prose, fragment) : fragment, catalogue, report);
  }
  if (catalogue.isExternal(id)) return IN_OTHER_REPOSITORY;
  if (isBracketedWord(link.url, catalogue)) return NO_LINK;
  const fix = suggest(id, catalogue.wikiNamesLike(id), "Correct the id, or write \\[[ if this is not a link.");
  report("link-broken", `No document or task has the id "${id}".`, fix);
  return broken("Not found");
}

function locatePath(link: Link, file: RepoPath, catalogue: Catalogue, report: Report): RepoPath | LinkTarget {
  const { written } = splitUrl(link.url);
  // A template binds this picture's address when the page is drawn, as in `<img :src="logo">`.
  if (!written) return link.kind !== "link" && catalogue.placeOf(file) ? MADE_ELSEWHERE : file;
  if (UNCHECKED.test(written)) return findTarget(file, written.replace(UNCHECKED, ""), catalogue) ?? MADE_ELSEWHERE;
  const name = embeddedName(written);
  if (name === undefined) return locate(link, file, written, catalogue, report);
  const [namesake] = catalogue.files.endingWith(name);
  return findTarget(file, name, catalogue) ?? namesake ?? locate(link, file, name, catalogue, report);
}

function resolveLink(link: Link, prose: Prose, catalogue: Catalogue, report: Report): LinkTarget {
  if (link.kind === "wiki") return resolveWiki(link, prose, catalogue, report);
  const wantsPicture = link.kind !== "link";
  if (wantsPicture && classifyUrl(link.url) !== "local") return { kind: "remote", url: link.url };
  const { written, fragment } = splitUrl(link.url);
  const path = locatePath(link, prose.path, catalogue, report);
  if (typeof path !== "string") return path;
  if (isPicture(path)) return { kind: "picture", path };
  if (wantsPicture) {
    const fix = "Name a PNG, JPEG, GIF, WebP, AVIF or SVG file, or make it a link.";
    // A forge plays a video or a sound that is written as an image, and `![[a.pdf]]` may take in any file.
    const isShown = playerOf(path) !== undefined || embeddedName(written) !== undefined;
    if (!isShown) report("image-broken", `"${written}" is not a picture.`, fix);
    return { kind: "file", path, fragment };
  }
  const owner = catalogue.ownerOf(path);
  if (!owner)
    return catalogue.placeOf(prose.path)?.site.isRoute(path) ? MADE_ELSEWHERE : { kind: "file", path, fragment };
  // A fragment of a file that is not prose, such as `task.yaml#L3`, names nothing on the page.
  if (!owner.prose) return { kind: "entry", path: owner.entry.path, anchor: "" };
  return entryTarget(owner.entry, owner.prose, fragment, catalogue, report);
}

export function resolveLinks(prose: Prose, catalogue: Catalogue, diagnostics: Diagnostic[]): LinkTarget[] {
  return prose.links.map((link) => {
    const report: Report = (code, message, fix) => diagnostics.push(diagnostic(code, prose.path, link, message, fix));
    return resolveLink(link, prose, catalogue, report);
  });
}
