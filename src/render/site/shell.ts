// The frame around every page.
import { assetRoute, ROUTES, type Route } from "../router.js";
import { renderTemplate } from "../templates.js";
import { openPage, type Page, type Site, type SiteFile } from "./page.js";

export type Tab = "overview" | "library" | "tasks" | "code" | "graph" | "health" | "usage";

export interface PageFrame {
  readonly tab: Tab;
  readonly title: string;
  readonly description?: string;
  readonly main: string;
  /** The section navigation. */
  readonly sidebar?: string;
  readonly contents?: readonly { readonly anchor: string; readonly text: string; readonly depth: number }[];
  /** The repository path that the page shows. */
  readonly source?: string;
}

const MOST_CONTENTS = 120;

function tabs({ model, isPublic, usage, code }: Site): Tab[] {
  const documents = model.documents.length > 0;
  const shown = {
    overview: true,
    library: documents,
    tasks: model.tasks.length > 0,
    code: code !== undefined,
    graph: documents,
    health: !isPublic,
    usage: usage !== undefined,
  };
  return (Object.keys(shown) as Tab[]).filter((tab) => shown[tab]);
}

export function sitePage(site: Site, route: Route, draw: (page: Page) => PageFrame): SiteFile {
  const content = (): string => {
    const page = openPage(site, route);
    const frame = draw(page);
    const contents = frame.contents?.filter(({ anchor, text }) => anchor && text) ?? [];
    return renderTemplate("site/shell", {
      ...frame,
      contents: contents.length > 1 ? contents.slice(0, MOST_CONTENTS) : [],
      siteTitle: site.title,
      canonical: site.model.config.docs.url?.concat(route.url),
      root: page.root,
      home: page.to(ROUTES.overview),
      stylesheet: page.to(assetRoute("site.css")),
      script: page.to(assetRoute("site.js")),
      icon: page.to(assetRoute("icon.svg")),
      tabs: tabs(site).map((name) => ({ name, href: page.to(ROUTES[name]), current: name === frame.tab })),
    });
  };
  return { path: route.path, content };
}
