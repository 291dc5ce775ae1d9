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
import type { Html } from "../../views/parts.js";
import type { ColumnView, TaskCardView } from "../../views/site-tasks.js";
import { filterable, filterQuery } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";
import type { WorkItem } from "./work.js";

const MOST_CARDS = 40;
const WHY_LENGTH = 140;
const HELD_UP: readonly Stage[] = ["blocked", "revising", "waiting", "unchecked"];

export function taskCard(page: Page, { task, stage, why, feature }: WorkItem): TaskCardView {
  return {
    href: page.link(task).href,
    title: task.title,
    id: task.id,
    stageBadge: stageBadge(stage),
    why: why && shorten(why, WHY_LENGTH),
    isHeldUp: HELD_UP.includes(stage),
    risk: task.contract.risk,
    feature: feature ? { title: feature, href: page.to(page.router.feature(feature)) } : undefined,
  };
}

/** The items at these stages, in the order of the stages. */
function atStages(items: readonly WorkItem[], stages: readonly Stage[]): WorkItem[] {
  return stages.flatMap((stage) => items.filter((item) => item.stage === stage));
}

function latestFirst(items: readonly WorkItem[]): WorkItem[] {
  const finishedAt = ({ task }: WorkItem): string => lastEvent(task.log, "done")?.at ?? "";
  return items.toReversed().sort((left, right) => compareText(finishedAt(right), finishedAt(left)));
}

function columnView(page: Page, title: string, items: readonly WorkItem[]): ColumnView {
  const cards = items.slice(0, MOST_CARDS).map((item) => taskCard(page, item));
  return { title, amount: items.length, omitted: items.length - cards.length, cards };
}

/** With `feature`, the board is that feature's own. */
export function boardHtml(page: Page, items: readonly WorkItem[], feature?: string): Html {
  // A queued task stays in the first column, whatever holds it up.
  const queued = items.filter(({ phase }) => phase === "queue");
  const others = items.filter(({ phase }) => phase !== "queue");
  const done = latestFirst(atStages(others, ["done"]));
  const archived = latestFirst(atStages(others, ["archive"]));
  const columns = [
    columnView(page, "Queued", atStages(queued, ["blocked", "revising", "ready", "waiting"])),
    columnView(page, "In progress", atStages(others, ["blocked", "revising", "working"])),
    columnView(page, "In review", atStages(others, ["review", "closeout", "approval", "unchecked"])),
    columnView(page, "Done", [...done, ...archived]),
  ];
  const query = feature ? filterQuery("feature", feature) : "";
  const tableHref = page.to(ROUTES.taskTable) + query;
  return renderTemplate("site/tasks/columns", { columns, namesFeatures: !feature, tableHref });
}

export function boardPage(page: Page): PageFrame {
  const board = boardHtml(page, page.work.tasks);
  return { tab: "tasks", title: "Tasks", main: withTaskSwitcher(page, "Tasks", board) };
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
  return { tab: "tasks", title: "Task table", main: withTaskSwitcher(page, "Tasks", body) };
}
