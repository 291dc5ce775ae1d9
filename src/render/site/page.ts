// What every page of the site is drawn from, and the links that it makes from its own address.

import type { CodeMap } from "../../model/code.js";
import type { Document } from "../../model/document.js";
import { statusOf, summaryOf, typeOf } from "../../model/entries.js";
import { escapeHtml } from "../../model/html.js";
import type { Entry, Model } from "../../model/model.js";
import type { RepoPath, SitePath } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import type { LinkTarget } from "../../model/prose.js";
import type { UsageSummary } from "../../model/usage.js";
import { shorten } from "../../model/wording.js";
import type { Health } from "../../validate/health.js";
import type { Trail } from "../../validate/trail/trail.js";
import { labelOf } from "../badges.js";
import type { Surface } from "../prose.js";
import { type Route, type Router, rootFrom } from "../router.js";
import type { Mentions } from "./code/mentions.js";
import { embedUrl, fileHref } from "./file-links.js";
import type { DiskFile, LinkedFiles } from "./linked-files.js";
import type { SectionTree } from "./sections.js";
import type { Work } from "./tasks/work.js";

export interface SiteFile {
  readonly path: SitePath;
  readonly content: () => string | Uint8Array;
  /** The file that this is a copy of. It may be large, so read it in chunks rather than ask for `content`. */
  readonly original?: DiskFile;
  /** Unlike a style sheet or a copy, it is drawn from the model. It then shows no document's HTML but its subject's. */
  readonly isFromModel?: boolean;
  /** The document, task or source file whose page it is, and a way to draw it from a site that is being watched. */
  readonly subject?: { readonly path: RepoPath; readonly drawFrom: (site: Site) => string };
}

export type Tab = "overview" | "library" | "tasks" | "code" | "graph" | "health" | "usage";

/** A new field must also be listed in lookups.ts. */
export interface Site {
  readonly model: Model;
  readonly title: string;
  readonly tabs: readonly Tab[];
  readonly router: Router;
  readonly tree: SectionTree;
  readonly work: Work;
  readonly linked: LinkedFiles;
  /** The folders that have a page: among the documents, and in the Code section. */
  readonly folders: { readonly sections: ReadonlySet<RepoPath>; readonly code: ReadonlySet<RepoPath> };
  readonly code?: CodeMap;
  readonly mentionsOf: (path: RepoPath) => Mentions;
  readonly successorsInForce: (document: Document) => readonly Entry[];
  readonly health: () => Health;
  readonly trail: () => Trail;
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

const PREVIEW_LENGTH = 200;

function fragment(name: string): string {
  return name ? `#${encodeURIComponent(name.toWellFormed())}` : "";
}

/** What script shows when a link is pointed at, in three lines: the title, the type and status, and the summary. */
const previewAttribute = rememberFor((entry: Entry): string => {
  const words = [typeOf(entry), statusOf(entry)].filter((word): word is string => Boolean(word));
  const lines = [entry.title, words.map(labelOf).join(" · "), shorten(summaryOf(entry), PREVIEW_LENGTH)];
  const preview = lines.map((line) => line.replace(/\s+/g, " ")).join("\n");
  return ` data-preview="${escapeHtml(preview)}"`;
});

export function openPage(site: Site, route: Route): Page {
  const { model, router } = site;
  const root = rootFrom(route);
  const to = ({ url }: Route): string => root + url;

  function sourceHref(path: string): string | undefined {
    return model.sourceUrl && model.sourceUrl + path.split("/").map(encodeURIComponent).join("/");
  }

  function href(target: LinkTarget): string | undefined {
    if (target.kind === "unavailable" || target.kind === "remote") return undefined;
    if (target.kind !== "entry") return fileHref(page, target);
    const destination = router.entry(target.path);
    if (destination === route && target.anchor) return fragment(target.anchor);
    return to(destination) + fragment(target.anchor);
  }

  const own: Omit<Page, keyof Site> = {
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
      if (target.kind !== "entry" || router.entry(target.path) === route) return "";
      const entry = model.byPath.get(target.path);
      return entry ? previewAttribute(entry) : "";
    },
    titleOf: (path) => model.byPath.get(path)?.title,
    pictureUrl: (target) => embedUrl(page, target),
    whyWithheld: (target) => ("path" in target ? site.linked.withheld.get(target.path) : undefined),
  };
  // To spread the site into each page would take longer than some take to draw.
  const page: Page = Object.assign(Object.create(site), own);
  return page;
}
