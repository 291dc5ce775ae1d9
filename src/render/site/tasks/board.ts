// Tasks as cards in columns, and as a table.
import { lastEvent } from "../../../model/log.js";
import { compareText } from "../../../model/order.js";
import { STAGES, type Stage } from "../../../model/stage.js";
import { TASK_STATES } from "../../../model/task-folder.js";
import { shorten } from "../../../model/wording.js";
import { labelOf } from "../../badges.js";
import { ROUTES } from "../../router.js";
import { stageBadge } from "../../task/stage-badge.js";
import { renderTemplate } from "../../templates.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { taskViews } from "../views.js";
import type { WorkItem } from "./work.js";

const COLUMNS: Readonly<Record<string, readonly Stage[]>> = {
  Queued: ["blocked", "revising", "ready", "waiting"],
  "In progress": ["blocked", "revising", "working"],
  "In review": ["review", "closeout", "approval", "unchecked"],
  Done: ["done", "archive"],
};
const MOST_CARDS = 40;

export function taskCard(page: Page, { task, stage, why, feature }: WorkItem) {
  return {
    ...page.link(task),
    stage: stageBadge(stage),
    why: why && shorten(why, 140),
    explained: ["blocked", "revising", "waiting", "unchecked"].includes(stage),
    risk: task.contract.risk,
    feature,
    featureHref: feature && page.to(page.router.feature(feature)),
  };
}

/** With `feature`, the board is that feature's own. */
export function boardHtml(page: Page, items: readonly WorkItem[], feature?: string): string {
  const finishedAt = ({ task }: WorkItem): string => lastEvent(task.log, "done")?.at ?? "";
  const columns = Object.entries(COLUMNS).map(([title, stages]) => {
    // A queued task stays in the first column, whatever holds it up.
    const here = items.filter(({ phase }) => (phase === "queue") === (title === "Queued"));
    const all = stages.flatMap((stage) => {
      const chosen = here.filter((item) => item.stage === stage);
      return title === "Done" ? chosen.reverse().sort((a, b) => compareText(finishedAt(b), finishedAt(a))) : chosen;
    });
    return { title, amount: all.length, cards: all.slice(0, MOST_CARDS).map((item) => taskCard(page, item)) };
  });
  const filter = feature ? `?feature=${encodeURIComponent(feature.toWellFormed())}` : "";
  return renderTemplate("site/tasks/columns", { columns, feature, tableHref: page.to(ROUTES.taskTable) + filter });
}

export function boardPage(page: Page): PageFrame {
  const main = renderTemplate("site/tasks/view", {
    title: "Tasks",
    views: taskViews(page),
    body: boardHtml(page, page.work.tasks),
  });
  return { tab: "tasks", title: "Tasks", main };
}

export function taskTablePage(page: Page): PageFrame {
  const order = ["active", ...TASK_STATES.filter((state) => state !== "active"), "cancelled"];
  const items = order.flatMap((phase) => page.work.tasks.filter((item) => item.phase === phase));
  const list = filterable(items, "tasks", [
    { name: "state", of: ({ phase }) => phase, label: labelOf },
    { name: "stage", of: ({ stage }) => stage, label: (stage) => STAGES[stage as Stage] },
    { name: "feature", of: ({ feature }) => feature },
    { name: "risk", of: ({ task }) => task.contract.risk, label: labelOf },
  ]);
  const rows = list.rows.map((row) => ({ ...taskCard(page, row), marks: row.marks }));
  const body = list.form + renderTemplate("site/tasks/table", { rows });
  const main = renderTemplate("site/tasks/view", { title: "Tasks", views: taskViews(page), body });
  return { tab: "tasks", title: "Task table", main };
}
