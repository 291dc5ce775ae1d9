// The task dependency graph's data, and its page. The layout is left to the browser.

import type { TaskGraph } from "../../../graph/tasks/types.js";
import { STAGES } from "../../../model/stage.js";
import type { Task } from "../../../model/task.js";
import { assetRoute, ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { Page, Site } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";

export function taskGraph({ model, work, router }: Pick<Site, "model" | "work" | "router">): TaskGraph {
  const indexes = new Map(work.tasks.map(({ task }, index) => [task.path, index]));
  function dependenciesOf(task: Task): number[] {
    const edges = model.outgoing.get(task.path) ?? [];
    const needed = edges.filter(({ type }) => type === "depends_on").map(({ to }) => indexes.get(to));
    return needed.filter((index) => index !== undefined);
  }
  return work.tasks.map(({ task, phase, stage, feature }) => ({
    id: task.id,
    title: task.title,
    url: router.entry(task.path).url,
    state: phase,
    stage: STAGES[stage],
    // Left out where it is false, which keeps the data small.
    blocked: stage === "blocked" ? true : undefined,
    feature,
    needs: dependenciesOf(task),
  }));
}

export function taskGraphPage(page: Page): PageFrame {
  const graph = taskGraph(page);
  const rows = graph
    .filter(({ needs }) => needs.length > 0)
    .map(({ title, url, needs }) => ({
      title,
      href: page.root + url,
      needs: needs.map((index) => graph[index]).filter((task) => task !== undefined),
    }));
  const body = renderTemplate("site/tasks/graph", {
    rows,
    data: ROUTES.taskGraphData.url,
    script: page.to(assetRoute("task-graph.js")),
  });
  const main = withTaskSwitcher(page, "Dependencies", body);
  return { tab: "tasks", title: "Task dependencies", main };
}
