// The list of features, and each feature's page.
import { unique } from "../../../model/collections.js";
import { ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { taskViews } from "../views.js";
import { boardHtml } from "./board.js";
import { findingItem } from "./register-page.js";
import type { Feature } from "./work.js";

/** Cancelled tasks count for nothing. */
function progressOf({ tasks }: Feature) {
  const amount = (...phases: string[]): number => tasks.filter(({ phase }) => phases.includes(phase)).length;
  const [done, active, queued] = [amount("done", "archive"), amount("active"), amount("queue")];
  const blocked = tasks.filter(({ stage }) => stage === "blocked").length;
  return { done, active, queued, blocked, total: done + active + queued };
}

export function featuresPage(page: Page): PageFrame {
  const features = page.work.features
    .map((feature) => ({ ...feature, ...progressOf(feature), href: page.to(page.router.feature(feature.name)) }))
    .sort((left, right) => Number(left.done === left.total) - Number(right.done === right.total));
  const body = renderTemplate("site/tasks/features", { features });
  const main = renderTemplate("site/tasks/view", { title: "Features", views: taskViews(page), body });
  return { tab: "tasks", title: "Features", main };
}

export function featurePage(page: Page, feature: Feature): PageFrame {
  const { outgoing, byPath } = page.model;
  const { name, tasks } = feature;
  const cited = unique(tasks.flatMap(({ task }) => outgoing.get(task.path) ?? []).map(({ to }) => byPath.get(to)));
  const filter = `?feature=${encodeURIComponent(name.toWellFormed())}`;
  const main = renderTemplate("site/tasks/feature", {
    name,
    ...progressOf(feature),
    crumbs: [
      { href: page.to(ROUTES.tasks), title: "Tasks" },
      { href: page.to(ROUTES.features), title: "Features" },
    ],
    noSidebar: true,
    graphHref: page.to(ROUTES.taskGraph) + filter,
    traceHref: page.to(ROUTES.traceability) + filter,
    board: boardHtml(page, tasks, name),
    rows: page.work.findings.filter(({ item }) => item.feature === name).map((open) => findingItem(page, open)),
    documents: cited.flatMap((entry) => (entry?.kind === "document" ? page.link(entry) : [])),
  });
  return { tab: "tasks", title: name, main };
}
