// Tasks and their dependencies as one standalone SVG file.
import { svgFile } from "../svg-file.js";
import { drawTasks } from "./draw.js";
import { layOutTasks } from "./layout.js";
import { describeSelection } from "./select.js";
import type { TaskGraph } from "./types.js";

const LEAST_WIDTH = 560;
const WIDTH_TO_HEIGHT = 1.6;

export function taskGraphSvg(graph: TaskGraph, members: readonly number[], total: number, title: string): string {
  const layout = layOutTasks(graph, members, WIDTH_TO_HEIGHT);
  const shown = describeSelection(members.length, total);
  return svgFile({
    title,
    summary: `${shown}. An arrow leads to the task that has to wait.`,
    width: Math.max(LEAST_WIDTH, Math.ceil(layout.width)),
    height: Math.ceil(layout.height),
    body: drawTasks(graph, layout),
  });
}
