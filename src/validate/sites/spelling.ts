// Writes a link to a file in the manner of another link.

import { posix } from "node:path";
import { below, isWithin, rootOf } from "../../model/docs-root.js";
import { baseName, isPage, PAGE_EXTENSION, type RepoPath } from "../../model/paths.js";
import { groupBy, remember, rememberFor, sharedLength } from "../../model/plain-data.js";
import { shortlistOf } from "../../model/shortlist.js";
import { likelySlip, MOST_MISTYPED } from "../../model/wording.js";
import { addressKey, joinUrl } from "../../parse/roots/addresses.js";
import { browserFolder, type Found, urlsOf } from "./find.js";
import type { Place, Site } from "./site.js";

/** Undefined if the site does not serve the file. */
function addressOf(site: Site, path: RepoPath): string | undefined {
  const holder = site.served.find(({ folder }) => isWithin(folder, path));
  return site.addresses.get(path) ?? (holder && joinUrl(holder.base, below(holder.folder, path)));
}

/** A page's address, ending as `model` does: with a slash, `.html`, `.md` or nothing. */
function endingLike(model: string, address: string, target: RepoPath): string {
  const ending = isPage(model) ? PAGE_EXTENSION.exec(target)?.[0] : /\.html$/.exec(model)?.[0];
  if (ending) return address.endsWith("/") ? `${address}index${ending}` : address + ending;
  return model.endsWith("/") ? joinUrl(address, "/") : address;
}

function inLanguage({ root }: Place, address: string, locale: string): string {
  const defaultBase = joinUrl(root.base, root.defaultLanguage, "/");
  const base = address.startsWith(defaultBase) ? defaultBase : root.base;
  return joinUrl(root.base, locale, address.slice(base.length));
}

/** `way` is how `model` names its own target. Undefined if `target` cannot be named so. */
export function spellLike(place: Place, model: string, target: RepoPath, way: Partial<Found> = {}): string | undefined {
  const { start, locale } = way;
  if (start) return isWithin(start.folder, target) ? start.prefix + below(start.folder, target) : undefined;
  const own = addressOf(place.site, target);
  if (own === undefined) return undefined;
  const address = locale ? inLanguage(place, own, locale) : own;
  const url = place.site.addresses.has(target) ? endingLike(model, address, target) : address;
  const { siteBase } = place.root;
  if (model.startsWith("/")) return model.startsWith(siteBase) ? url : joinUrl(url.slice(siteBase.length));
  const folder = browserFolder(place);
  const relative = (posix.relative(folder, url) || ".") + (url.endsWith("/") ? "/" : "");
  return model.startsWith("./") && !relative.startsWith(".") ? `./${relative}` : relative;
}

/** An address in one part of a site, such as one version of its docs, was not meant for a page of another. */
function partTest({ site, root }: Place, url: string): (path: RepoPath) => boolean {
  const bases = site.roots.map(({ base }) => base).filter((base) => url.startsWith(base));
  const [innermost = root.siteBase] = bases.toSorted((left, right) => right.length - left.length);
  return (path) => innermost === root.siteBase || (rootOf(site.roots, path)?.base ?? innermost) === innermost;
}

/** Gives the pages and served files of this name. Of very many, it gives those whose addresses are most like a URL. */
function findNamesakes(site: Site, name: string): (url: string) => RepoPath[] {
  const served = site.files.endingWith(name).filter((path) => addressOf(site, path));
  const byAddress = groupBy([...site.pagesNamed(name), ...served], (path) => addressOf(site, path) ?? "");
  const addressesLike = shortlistOf([...byAddress.keys()]);
  return (url) => addressesLike(url).flatMap((address) => byAddress.get(address) ?? []);
}

const namesakesIn = rememberFor((site: Site) => remember((name) => findNamesakes(site, name)));

/** The file that a link to nothing was most likely meant for: the nearest page of that name, or one of a like name. */
export function likelyTarget(place: Place, written: string): RepoPath | undefined {
  const { site } = place;
  const [url = ""] = urlsOf(place, written);
  const key = addressKey(url);
  const name = baseName(key);
  const folder = key.slice(0, key.length - name.length);
  const namesLike = site.namesIn(folder);
  const slip = likelySlip(name, namesLike(name), MOST_MISTYPED);
  const sibling = slip === undefined ? undefined : site.pageAt(`/${folder}${slip}`, place.file);
  if (sibling) return sibling;
  const namesakesNear = namesakesIn(site)(name);
  const namesakes = namesakesNear(url).filter(partTest(place, url));
  const nearness = (path: RepoPath): number => sharedLength(url, addressOf(site, path) ?? "");
  return namesakes.toSorted((left, right) => nearness(right) - nearness(left) || left.length - right.length)[0];
}
