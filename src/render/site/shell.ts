// The frame around every page.
import type { RepoPath } from "../../model/paths.js";
import { sentenceCase } from "../../model/wording.js";
import { assetRoute, ROUTES, type Route } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { ContentsItem } from "../views/site.js";
import { contentsHtml } from "./contents.js";
import { openPage, type Page, type Site, type SiteFile, type Tab } from "./page.js";

export interface PageFrame {
  readonly tab?: Tab;
  readonly title: string;
  readonly description?: string;
  readonly main: Html;
  /** The section navigation. */
  readonly sidebar?: Html;
  readonly contents?: readonly ContentsItem[];
  /** The repository path that the page shows. */
  readonly source?: string;
}

const DESCRIPTION_LENGTH = 300;

export function tabsOf({ model, isPublic, usage, code }: Pick<Site, "model" | "isPublic" | "usage" | "code">): Tab[] {
  const hasDocuments = model.documents.length > 0;
  const tabs: Tab[] = ["overview"];
  if (hasDocuments) tabs.push("library");
  if (model.tasks.length > 0) tabs.push("tasks");
  if (code) tabs.push("code");
  if (hasDocuments) tabs.push("graph");
  if (!isPublic) tabs.push("health");
  if (usage) tabs.push("usage");
  return tabs;
}

function renderShell(page: Page, frame: PageFrame): Html {
  const tabs = page.tabs.map((tab) => ({
    title: sentenceCase(tab),
    href: page.to(ROUTES[tab]),
    current: tab === frame.tab,
  }));
  return renderTemplate("site/shell", {
    title: frame.title,
    siteTitle: page.title,
    description: frame.description?.slice(0, DESCRIPTION_LENGTH),
    canonical: page.model.config.docs.url?.concat(page.route.url),
    source: frame.source,
    root: page.root,
    home: page.to(ROUTES.overview),
    icon: page.to(assetRoute("icon.svg")),
    stylesheet: page.to(assetRoute("site.css")),
    script: page.to(assetRoute("site.js")),
    tabs,
    main: frame.main,
    contents: contentsHtml(frame.contents ?? []),
    sidebar: frame.sidebar,
  });
}

type Draw = (page: Page) => PageFrame;

function drawPage(site: Site, route: Route, draw: Draw): Html {
  const page = openPage(site, route);
  return renderShell(page, draw(page));
}

export function sitePage(site: Site, route: Route, draw: Draw): SiteFile {
  return { path: route.path, content: () => drawPage(site, route, draw), isFromModel: true };
}

/** The page of a document, a task or a source file. Beside what is at `path`, `draw` may use only the page that it is given. */
export function subjectPage(site: Site, path: RepoPath, draw: Draw): SiteFile {
  const drawFrom = (from: Site): Html => drawPage(from, from.router.entry(path), draw);
  return { ...sitePage(site, site.router.entry(path), draw), subject: { path, drawFrom } };
}
