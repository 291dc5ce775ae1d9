// A task layout as SVG markup, for the browser and the standalone file alike.
import { escapeHtml } from "../../model/html.js";
import { coordinates, type Point } from "../geometry.js";
import { shortenToWidth, wrap } from "../text.js";
import { type Arrow, BOX, type TaskLayout } from "./layout.js";
import type { TaskGraph, TaskNode } from "./types.js";

const SIGNS = { queue: "○", active: "●", done: "✓", archive: "✓", cancelled: "–" };
const BLOCKED_SIGN = "✕";
const INSET = 10;
const ARROWHEAD = 7;
const TITLE_SIZE = 12;
const STAGE_SIZE = 11;

function drawArrow({ from, to, points }: Arrow): string {
  const at = ({ x, y }: Point): string => coordinates(x, y);
  const start = points[0] as Point;
  const tip = points.at(-1) as Point;
  const back = tip.x > start.x ? -ARROWHEAD : ARROWHEAD;
  const line = [...points.slice(0, -1), { x: tip.x + back, y: tip.y }];
  const curves = line.slice(1).map((next, index) => {
    const before = line[index] as Point;
    const x = (before.x + next.x) / 2;
    return `C${at({ x, y: before.y })} ${at({ x, y: next.y })} ${at(next)}`;
  });
  const head = `<path class="graph-arrow" d="M${at(tip)}l${back} -3.5v7z"/>`;
  return `<g class="graph-link" data-ends="${from} ${to}"><path d="M${at(start)}${curves.join("")}"/>${head}</g>`;
}

function drawBox({ id, title, state, stage, blocked }: TaskNode): string {
  const room = BOX.width - 2 * INSET;
  const lines = wrap(title.replace(/\s+/g, " "), room + 12, TITLE_SIZE, 2).map(
    (line, index) => `<text x="${INSET}" y="${19 + index * 15}">${escapeHtml(line)}</text>`,
  );
  const sign = blocked ? BLOCKED_SIGN : SIGNS[state];
  const note = shortenToWidth(`${sign} ${stage}`, room, STAGE_SIZE);
  const tooltip = escapeHtml(`${title} (${id}): ${stage}`);
  return (
    `<title>${tooltip}</title><rect width="${BOX.width}" height="${BOX.height}" rx="7"/>` +
    `${lines.join("")}<text class="task-stage" x="${INSET}" y="${BOX.height - 9}">${escapeHtml(note)}</text>`
  );
}

/** With `hrefOf`, each task is a link. */
export function drawTasks(
  graph: TaskGraph,
  { boxes, arrows }: TaskLayout,
  hrefOf?: (task: TaskNode) => string,
): string {
  const drawn = boxes.map(({ task: index, x, y }) => {
    const task = graph[index] as TaskNode;
    const corner = coordinates(x - BOX.width / 2, y - BOX.height / 2);
    const look = task.blocked ? "blocked" : task.state;
    const attributes = `class="task-box task-${look}" transform="translate(${corner})"`;
    return hrefOf
      ? `<a href="${escapeHtml(hrefOf(task))}" data-task="${index}" ${attributes}>${drawBox(task)}</a>`
      : `<g ${attributes}>${drawBox(task)}</g>`;
  });
  return [...arrows.map(drawArrow), ...drawn].join("\n");
}
