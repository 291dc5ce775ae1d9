// The row of links between the pages that show one thing in several ways.
import { isDecision } from "../../model/entries.js";
import { ROUTES, type Route } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { Page } from "./page.js";

interface Choice {
  readonly route: Route;
  readonly title: string;
}

const TASK_PAGES: readonly Choice[] = [
  { route: ROUTES.tasks, title: "Board" },
  { route: ROUTES.taskTable, title: "Table" },
  { route: ROUTES.features, title: "Features" },
  { route: ROUTES.taskGraph, title: "Dependencies" },
  { route: ROUTES.register, title: "Findings" },
  { route: ROUTES.traceability, title: "Traceability" },
];
const LIBRARY_PAGES: readonly Choice[] = [
  { route: ROUTES.library, title: "All documents" },
  { route: ROUTES.decisions, title: "Decision log" },
];

function switcher(page: Page, choices: readonly Choice[]): Html {
  const links = choices.map(({ route, title }) => ({ title, href: page.to(route), current: route === page.route }));
  return renderTemplate("site/switcher", { links });
}

export function librarySwitcher(page: Page): Html {
  return page.model.documents.some(isDecision) ? switcher(page, LIBRARY_PAGES) : "";
}

/** A page under the tab "Tasks": its title, the switcher, a sentence `about` it, and its body. */
export function withTaskSwitcher(page: Page, title: string, body: Html, about?: string): Html {
  const hasFeatures = page.work.features.length > 0;
  const choices = TASK_PAGES.filter(({ route }) => hasFeatures || route !== ROUTES.features);
  return renderTemplate("site/tasks/page", { title, switcher: switcher(page, choices), about, body });
}
