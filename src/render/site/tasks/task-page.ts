// A task's page: what its records say, with no diff and no live gate.

import { ROUTES } from "../../router.js";
import { stageBadge } from "../../task/stage-badge.js";
import { taskView } from "../../task/task-view.js";
import { renderTemplate } from "../../templates.js";
import { connectionsHtml } from "../connections.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import type { WorkItem } from "./work.js";

export function taskPage(page: Page, { task, stage, feature }: WorkItem): PageFrame {
  const view = taskView(task, page.model.evidenceFiles, page);
  const connections = connectionsHtml(page, task);
  const main = renderTemplate("site/task", {
    ...view,
    connections,
    crumbs: [
      { href: page.to(ROUTES.tasks), title: "Tasks" },
      ...(feature ? [{ href: page.to(page.router.feature(feature)), title: feature }] : []),
    ],
    stage: stageBadge(stage),
    graphHref: `${page.to(ROUTES.taskGraph)}?focus=${encodeURIComponent(task.id)}`,
    noSidebar: true,
    sourceHref: page.sourceHref(task.path),
  });
  const contents = [...view.contents, ...(connections ? [{ anchor: "cf:connections", text: "Connections" }] : [])];
  return {
    tab: "tasks",
    title: task.title,
    description: view.purpose,
    source: task.path,
    main,
    contents: contents.map((item) => ({ ...item, depth: 0 })),
  };
}
