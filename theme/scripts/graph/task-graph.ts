// The interactive task graph: joins the filters and the canvas to the query string.
import { clamp } from "../../../src/graph/geometry.js";
import { describeSelection, selectTasks, TASK_STATES_BY_INTEREST } from "../../../src/graph/tasks/select.js";
import type { TaskGraph } from "../../../src/graph/tasks/types.js";
import { LIMITS } from "../../../src/model/limits.js";
import { sortNaturally } from "../../../src/model/order.js";
import { unique } from "../../../src/model/plain-data.js";
import { button, element, unchecked } from "../elements.js";
import { urlWith } from "../query-string.js";
import { createFindBox } from "./find-box.js";
import { zoomButtons } from "./pan-zoom.js";
import { howToChoose } from "./tap-menu.js";
import { createTaskCanvas } from "./task-canvas.js";

const FIRST_TASKS = 60;
const STATE_NAMES = { active: "Active", queue: "Queued", done: "Done", archive: "Archived", cancelled: "Cancelled" };

function createFeatureMenu(graph: TaskGraph): HTMLSelectElement {
  const features = graph.map(({ feature }) => feature).filter((feature) => feature !== undefined);
  const names = sortNaturally(unique(features), (name) => name);
  const menu = element("select", { class: "graph-button", "aria-label": "Feature" });
  menu.append(new Option("All features", ""), ...names.map((name) => new Option(name, name)));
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
  const more = button("Show more", () => go({ limit: String(limit * 4) }));
  let limit = FIRST_TASKS;

  const features = createFeatureMenu(graph);
  features.addEventListener("change", () => go({ feature: features.value, focus: undefined }));

  const { states, boxes } = createStateFilters(graph);
  states.addEventListener("change", () => go({ hide: unchecked(boxes).join(",") }));

  function go(change: Record<string, string | undefined>): void {
    history.pushState(null, "", urlWith({ limit: undefined, ...change }));
    render();
  }

  function render(): void {
    const query = new URLSearchParams(location.search);
    limit = clamp(Math.floor(Number(query.get("limit"))) || FIRST_TASKS, FIRST_TASKS, LIMITS.drawnTasks);
    const hiddenStates = new Set(query.get("hide")?.split(","));
    const feature = query.get("feature") ?? "";
    const wanted = query.get("focus");
    const found = graph.findIndex(({ id }) => id === wanted);
    const focus = found < 0 ? undefined : found;
    const { members, total } = selectTasks(graph, { hiddenStates, feature, focus, limit });
    // An old link may name a feature that is gone.
    if (![...features.options].some(({ value }) => value === feature)) features.add(new Option(feature));
    features.value = feature;
    features.hidden = features.length === 1;
    for (const box of boxes) box.checked = !hiddenStates.has(box.value);
    back.hidden = focus === undefined;
    more.hidden = members.length === total || limit === LIMITS.drawnTasks;
    const title = focus === undefined ? feature || "All tasks" : `Around ${graph[focus]?.title}`;
    const shown = describeSelection(members.length, total);
    status.replaceChildren(element("strong", {}, title), ` ${shown}`);
    if (wanted && focus === undefined) status.append(` (${wanted} is not in the graph)`);
    canvas.show(members, focus);
    container.dataset.state = "rest";
  }

  const findable = graph.map(({ title, id, feature }) => ({ title, id, tags: feature ? [feature] : [] }));
  container.classList.add("graph-explorer");
  container.append(
    element("div", { class: "graph-toolbar" }, createFindBox(findable, focusOn, "task"), zoomButtons(canvas.controls)),
    element("div", { class: "graph-states" }, features, states),
    element(
      "div",
      { class: "graph-frame" },
      element("div", { class: "graph-heading" }, back, status, more),
      canvas.svg,
      canvas.menu,
      element("p", { class: "graph-caption" }, `An arrow leads to the task that has to wait. ${howToChoose("task")}`),
    ),
  );
  addEventListener("popstate", render);
  render();
}
