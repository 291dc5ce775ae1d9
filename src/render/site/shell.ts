// The frame around every page.
import { sentenceCase } from "../../model/wording.js";
import { assetRoute, ROUTES, type Route } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { ContentsItem } from "../views/site.js";
import { contentsHtml } from "./contents.js";
import { openPage, type Page, type Site, type SiteFile } from "./page.js";

export type Tab = "overview" | "library" | "tasks" | "code" | "graph" | "health" | "usage";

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

function tabsOf({ model, isPublic, usage, code }: Site): Tab[] {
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
  const tabs = tabsOf(page).map((tab) => ({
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

export function sitePage(site: Site, route: Route, draw: (page: Page) => PageFrame): SiteFile {
  function content(): Html {
    const page = openPage(site, route);
    return renderShell(page, draw(page));
  }
  return { path: route.path, content };
}
