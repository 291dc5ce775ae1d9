// The SVG that shows tasks, and what pointer and keyboard do to them.
import { clamp } from "../../../src/graph/geometry.js";
import { drawTasks } from "../../../src/graph/tasks/draw.js";
import { layOutTasks, type TaskLayout } from "../../../src/graph/tasks/layout.js";
import type { TaskGraph, TaskNode } from "../../../src/graph/tasks/types.js";
import { indexAt, svgElement } from "../elements.js";
import { panZoom } from "./pan-zoom.js";
import { createTapMenu } from "./tap-menu.js";

const HELP =
  "Task dependencies. Arrow keys pan, plus and minus zoom, 0 fits. On a task, Space shows what it is joined to.";
/** A first view is never so small that the titles cannot be read. */
const READABLE_SCALE = 0.75;
/** A small graph is not enlarged to fill the frame, but keeps about its own size. */
const LARGEST_FIRST_SCALE = 1.15;

const taskAt = (target: EventTarget | null) => indexAt(target, "data-task");

/** Along one axis: the middle of a view of length `seen` that is nearest to `wanted` and stays within `whole`. */
function middleNear(wanted: number, whole: number, seen: number): number {
  return whole <= seen ? whole / 2 : clamp(wanted, seen / 2, whole - seen / 2);
}

export function createTaskCanvas(graph: TaskGraph, onFocus: (task: number) => void) {
  const svg = svgElement("svg", { class: "graph-canvas", role: "group", "aria-label": HELP });
  const controls = panZoom(svg);
  let layout: TaskLayout | undefined;
  const boxOf = (task: number | undefined) => layout?.boxes.find((box) => box.task === task);

  const menu = createTapMenu(svg, (target) => {
    const task = taskAt(target);
    if (task === undefined) return undefined;
    const { title, url } = graph[task] as TaskNode;
    return { title, href: casefile.siteUrl(url), showNeighbours: () => onFocus(task) };
  });

  function light({ target }: Event): void {
    const task = String(taskAt(target));
    for (const arrow of svg.querySelectorAll<SVGElement>("[data-ends]"))
      arrow.classList.toggle("task-lit", arrow.dataset.ends?.split(" ").includes(task));
  }

  function choose(event: Event): void {
    const task = taskAt(event.target);
    if (task === undefined) return;
    event.preventDefault();
    svg.focus({ preventScroll: true });
    onFocus(task);
  }

  /** The first member is the one to start at. */
  function show(members: readonly number[], focus: number | undefined): void {
    menu.close();
    const frame = svg.getBoundingClientRect();
    layout = layOutTasks(graph, members, frame.width / frame.height || 1);
    svg.innerHTML = drawTasks(graph, layout, ({ url }) => casefile.siteUrl(url));
    svg.querySelector(`[data-task="${focus}"]`)?.classList.add("task-focus");
    const width = Math.max(layout.width, frame.width / LARGEST_FIRST_SCALE);
    const height = Math.max(layout.height, frame.height / LARGEST_FIRST_SCALE);
    controls.setContent({ x: (layout.width - width) / 2, y: (layout.height - height) / 2, width, height });
    const scale = Math.min(frame.width / width, frame.height / height);
    const first = boxOf(members[0]);
    if (scale >= READABLE_SCALE || !first) return;
    controls.zoomBy(READABLE_SCALE / scale);
    controls.moveTo({
      x: middleNear(first.x, layout.width, frame.width / READABLE_SCALE),
      y: middleNear(first.y, layout.height, frame.height / READABLE_SCALE),
    });
  }

  svg.addEventListener("pointerover", light);
  svg.addEventListener("focusin", (event) => {
    light(event);
    const box = boxOf(taskAt(event.target));
    if (box && (event.target as Element).matches(":focus-visible")) controls.reveal(box);
  });
  svg.addEventListener("click", (event) => {
    if (event.shiftKey) choose(event);
  });
  svg.addEventListener("keydown", (event) => {
    if (event.key === " ") choose(event);
  });
  return { svg, menu: menu.root, controls, show };
}
