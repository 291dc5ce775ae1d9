// The task dependency graph's data, and its page. The layout is left to the browser.
import type { TaskGraph } from "../../../graph/tasks/types.js";
import { STAGES } from "../../../model/stage.js";
import { assetRoute, ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { Page, Site } from "../page.js";
import type { PageFrame } from "../shell.js";
import { taskViews } from "../views.js";

export function taskGraph({ model, work, router }: Pick<Site, "model" | "work" | "router">): TaskGraph {
  const indexes = new Map(work.tasks.map(({ task }, index) => [task.path, index]));
  return work.tasks.map(({ task, phase, stage, feature }) => ({
    id: task.id,
    title: task.title,
    url: router.entry(task.path).url,
    state: phase,
    stage: STAGES[stage],
    blocked: stage === "blocked" || undefined,
    feature,
    needs: (model.outgoing.get(task.path) ?? []).flatMap(({ type, to }) =>
      type === "depends_on" ? (indexes.get(to) ?? []) : [],
    ),
  }));
}

export function taskGraphPage(page: Page): PageFrame {
  const graph = taskGraph(page);
  const rows = graph
    .filter(({ needs }) => needs.length > 0)
    .map(({ title, url, needs }) => ({ title, href: page.root + url, needs: needs.map((at) => graph[at]) }));
  const body = renderTemplate("site/tasks/graph", {
    rows,
    data: ROUTES.taskGraphData.url,
    script: page.to(assetRoute("task-graph.js")),
  });
  const main = renderTemplate("site/tasks/view", { title: "Dependencies", views: taskViews(page), body });
  return { tab: "tasks", title: "Task dependencies", main };
}
