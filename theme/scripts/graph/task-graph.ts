// The interactive task graph: joins the filters and the canvas to the query string.
import { describeSelection, selectTasks, TASK_STATES_BY_INTEREST } from "../../../src/graph/tasks/select.js";
import type { TaskGraph } from "../../../src/graph/tasks/types.js";
import { LIMITS } from "../../../src/model/limits.js";
import { sortNaturally } from "../../../src/model/order.js";
import { unique } from "../../../src/model/plain-data.js";
import { button, element } from "../elements.js";
import { urlWith } from "../query-string.js";
import { createFindBox } from "./find-box.js";
import { zoomButtons } from "./pan-zoom.js";
import { createTaskCanvas } from "./task-canvas.js";

const FIRST_TASKS = 60;
const STATE_NAMES = { active: "Active", queue: "Queued", done: "Done", archive: "Archived", cancelled: "Cancelled" };
const HINT =
  "An arrow leads to the task that has to wait. Choose a task to open it, or Shift-click for what it is joined to.";

function createFeatureMenu(graph: TaskGraph): HTMLSelectElement {
  const features = graph.map(({ feature }) => feature).filter((feature) => feature !== undefined);
  const names = sortNaturally(unique(features), (name) => name);
  const menu = element("select", { class: "graph-button", "aria-label": "Feature" });
  menu.append(new Option("All features", ""), ...names.map((name) => new Option(name, name)));
  menu.hidden = names.length === 0;
  return menu;
}

/** A checkbox for each state that any task is in. */
function createStateFilters(graph: TaskGraph) {
  const present = TASK_STATES_BY_INTEREST.filter((state) => graph.some((task) => task.state === state));
  const states = element("div", { class: "graph-states", role: "group", "aria-label": "States" });
  const boxes: HTMLInputElement[] = [];
  for (const state of present) {
    const box = element("input", { type: "checkbox", value: state });
    boxes.push(box);
    states.append(element("label", { class: "graph-filter" }, box, STATE_NAMES[state]));
  }
  return { states, boxes };
}

export function mountTaskGraph(container: HTMLElement, graph: TaskGraph): void {
  const focusOn = (task: number): void => go({ focus: graph[task]?.id, feature: undefined });
  const canvas = createTaskCanvas(graph, focusOn);
  const status = element("p", { class: "graph-status", role: "status" });
  const back = button("← All tasks", () => go({ focus: undefined }));
  const more = button("Show more", () => render(limit * 4));
  let limit = FIRST_TASKS;

  const features = createFeatureMenu(graph);
  features.addEventListener("change", () => go({ feature: features.value, focus: undefined }));

  const { states, boxes } = createStateFilters(graph);
  states.addEventListener("change", () => {
    const hidden = boxes.filter((box) => !box.checked).map((box) => box.value);
    go({ hide: hidden.join(",") });
  });

  function go(change: Record<string, string | undefined>): void {
    history.pushState(null, "", urlWith(change));
    render(FIRST_TASKS);
  }

  function render(wanted: number): void {
    limit = Math.min(wanted, LIMITS.drawnTasks);
    const query = new URLSearchParams(location.search);
    const hiddenStates = new Set(query.get("hide")?.split(","));
    const feature = query.get("feature") ?? "";
    const found = graph.findIndex(({ id }) => id === query.get("focus"));
    const focus = found < 0 ? undefined : found;
    const { members, total } = selectTasks(graph, { hiddenStates, feature, focus, limit });
    features.value = feature;
    for (const box of boxes) box.checked = !hiddenStates.has(box.value);
    back.hidden = focus === undefined;
    more.hidden = members.length === total || limit === LIMITS.drawnTasks;
    const title = focus === undefined ? feature || "All tasks" : `Around ${graph[focus]?.title}`;
    const shown = describeSelection(members.length, total);
    status.replaceChildren(element("strong", {}, title), ` ${shown}`);
    canvas.show(members, focus);
    container.dataset.state = "rest";
  }

  const findable = graph.map(({ title, id, url }) => ({ title, id, url, type: "task", group: "" }));
  container.classList.add("graph-explorer");
  container.append(
    element("div", { class: "graph-toolbar" }, createFindBox(findable, focusOn, "task"), zoomButtons(canvas.controls)),
    element("div", { class: "graph-states" }, features, states),
    element(
      "div",
      { class: "graph-frame" },
      element("div", { class: "graph-heading" }, back, status, more),
      canvas.svg,
      element("p", { class: "graph-caption" }, HINT),
    ),
  );
  addEventListener("popstate", () => render(FIRST_TASKS));
  render(FIRST_TASKS);
}
