// What every page of the site is drawn from, and the links that it makes from where it stands.

import type { CodeMap } from "../../model/code.js";
import type { Document } from "../../model/document.js";
import { statusOf, summaryOf, typeOf } from "../../model/entries.js";
import { escapeHtml } from "../../model/html.js";
import type { Entry, Model } from "../../model/model.js";
import { isSvg, type RepoPath, type SitePath } from "../../model/paths.js";
import type { LinkTarget } from "../../model/prose.js";
import type { UsageSummary } from "../../model/usage.js";
import { shorten } from "../../model/wording.js";
import type { Health } from "../../validate/health.js";
import { labelOf } from "../badges.js";
import { dataUrl, type Surface } from "../prose.js";
import { type Route, type Router, rootFrom } from "../router.js";
import type { SectionTree } from "./sections.js";
import type { Work } from "./tasks/work.js";

export interface SiteFile {
  readonly path: SitePath;
  readonly content: () => string | Uint8Array;
}

export interface Site {
  readonly model: Model;
  readonly title: string;
  readonly router: Router;
  readonly tree: SectionTree;
  readonly work: Work;
  readonly code?: CodeMap;
  readonly health: () => Health;
  readonly decisions: () => readonly Document[][];
  /** The model holds the public documents alone. */
  readonly isPublic: boolean;
  /** Given by `docs serve` alone. */
  readonly usage?: UsageSummary;
  readonly readListed: (path: RepoPath) => Buffer | undefined;
  /** A file of the built theme, by its name. */
  readonly readTheme: (name: string) => string;
}

/** An entry as lists show it. */
export interface EntryLink {
  readonly href: string;
  readonly title: string;
  readonly id?: string;
  readonly type?: string;
  readonly status?: string;
}

export interface Page extends Site, Omit<Surface, "isPublic"> {
  readonly route: Route;
  /** The way back to the site's root. */
  readonly root: string;
  to(route: Route): string;
  link(entry: Entry): EntryLink;
  sourceHref(path: string): string | undefined;
}

export function openPage(site: Site, route: Route): Page {
  const { model, router } = site;
  const root = rootFrom(route);
  const to = ({ url }: Route): string => root + url;
  const sourceHref = (path: string): string | undefined =>
    model.sourceUrl && model.sourceUrl + path.split("/").map(encodeURIComponent).join("/");
  const fragment = (name: string): string => name && `#${encodeURIComponent(name.toWellFormed())}`;

  function href(target: LinkTarget): string | undefined {
    if (target.kind === "unavailable" || target.kind === "remote") return undefined;
    if (target.kind === "picture")
      return isSvg(target.path) ? sourceHref(target.path) : to(router.picture(target.path));
    if (target.kind === "file")
      return (
        sourceHref(target.path)?.concat(fragment(target.fragment)) ??
        (site.code?.files.has(target.path) ? to(router.entry(target.path)) : undefined)
      );
    const destination = router.entry(target.path);
    return (destination === route && target.anchor ? "" : to(destination)) + fragment(target.anchor);
  }

  return {
    ...site,
    route,
    root,
    to,
    href,
    sourceHref,
    link: (entry) => ({
      href: to(router.entry(entry.path)),
      title: entry.title,
      id: entry.id,
      type: typeOf(entry),
      status: statusOf(entry),
    }),
    targetsOf: (prose) => model.targets.get(prose.path) ?? [],
    preview(target) {
      const entry =
        target.kind === "entry" && router.entry(target.path) !== route ? model.byPath.get(target.path) : undefined;
      if (!entry) return "";
      const facts = [typeOf(entry), statusOf(entry)].flatMap((word) => (word ? labelOf(word) : [])).join(" · ");
      return ` data-preview="${escapeHtml([entry.title, facts, shorten(summaryOf(entry), 200)].map((line) => line.replace(/\s+/g, " ")).join("\n"))}"`;
    },
    titleOf: (path) => model.byPath.get(path)?.title,
    pictureUrl(target) {
      if (target.kind !== "picture") return target.kind === "remote" ? target.url : undefined;
      return isSvg(target.path) ? dataUrl(target.path, site.readListed(target.path)) : to(router.picture(target.path));
    },
  };
}
