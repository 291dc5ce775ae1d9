// The row of links between the pages that show one thing in several ways.
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Page } from "./page.js";

const TASK_VIEWS = {
  tasks: "Board",
  taskTable: "Table",
  features: "Features",
  taskGraph: "Dependencies",
  register: "Findings",
  traceability: "Traceability",
} as const;
const LIBRARY_VIEWS = { library: "All documents", decisions: "Decision log" } as const;

function viewsHtml(page: Page, views: Partial<Record<keyof typeof ROUTES, string>>): string {
  const links = Object.entries(views).map(([name, title]) => {
    const route = ROUTES[name as keyof typeof ROUTES];
    return { title, href: page.to(route), current: route === page.route };
  });
  return renderTemplate("site/views", { links });
}

export function taskViews(page: Page): string {
  const { features: _features, ...others } = TASK_VIEWS;
  return viewsHtml(page, page.work.features.length > 0 ? TASK_VIEWS : others);
}

export const libraryViews = (page: Page): string => (page.decisions().length > 0 ? viewsHtml(page, LIBRARY_VIEWS) : "");
