// Sets tasks in layers from left to right, each after those that it depends on.
import { Graph, layout } from "@dagrejs/dagre";
import type { Point } from "../geometry.js";
import { connectedGroups } from "./select.js";
import type { TaskGraph } from "./types.js";

export const BOX = { width: 196, height: 62 };
const GAP = 28;
/** Added to GAP between groups in a row. */
const SIDE_GAP = 16;

/** From a task to one that waits for it. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly points: readonly Point[];
}

export interface TaskLayout {
  readonly width: number;
  readonly height: number;
  /** Each task's middle. */
  readonly boxes: readonly (Point & { readonly task: number })[];
  readonly arrows: readonly Arrow[];
}

/** From the node `v` to the node `w`. */
type DagreEdge = { v: string; w: string };

function arrowOf(drawing: Graph, edge: DagreEdge): Arrow {
  const from = drawing.node(edge.v);
  const to = drawing.node(edge.w);
  // An arrow that closes a cycle runs backwards.
  const side = from.x < to.x ? BOX.width / 2 : -BOX.width / 2;
  const between: Point[] = drawing.edge(edge).points.slice(1, -1);
  const bends = between.length > 1 ? between : [];
  const points = [{ x: from.x + side, y: from.y }, ...bends, { x: to.x - side, y: to.y }];
  return { from: Number(edge.v), to: Number(edge.w), points };
}

function layOutGroup(graph: TaskGraph, members: readonly number[]): TaskLayout {
  if (members.length === 1) {
    const boxes = members.map((task) => ({ task, x: BOX.width / 2, y: BOX.height / 2 }));
    return { ...BOX, boxes, arrows: [] };
  }
  const drawing = new Graph();
  drawing.setGraph({ rankdir: "LR", nodesep: 14, ranksep: 44, edgesep: 8 });
  const sorted = members.toSorted((left, right) => left - right);
  for (const at of sorted) drawing.setNode(String(at), { ...BOX });
  for (const at of sorted)
    for (const needed of graph[at]?.needs ?? [])
      if (needed !== at && drawing.hasNode(String(needed))) drawing.setEdge(String(needed), String(at), {});
  layout(drawing);
  const boxes = sorted.map((task) => ({ task, x: drawing.node(String(task)).x, y: drawing.node(String(task)).y }));
  const arrows = drawing.edges().map((edge: DagreEdge) => arrowOf(drawing, edge));
  const { width = 0, height = 0 } = drawing.graph();
  return { width, height, boxes, arrows };
}

function moveGroup({ boxes, arrows }: TaskLayout, left: number, top: number): Pick<TaskLayout, "boxes" | "arrows"> {
  const move = ({ x, y }: Point): Point => ({ x: x + left, y: y + top });
  return {
    boxes: boxes.map((box) => ({ task: box.task, ...move(box) })),
    arrows: arrows.map((arrow) => ({ ...arrow, points: arrow.points.map(move) })),
  };
}

/** Separate groups are set in rows, towards the proportions of `aspect`. */
export function layOutTasks(graph: TaskGraph, members: readonly number[], aspect: number): TaskLayout {
  const groups = connectedGroups(graph, members).map((group) => layOutGroup(graph, group));
  const area = groups.reduce((sum, { width, height }) => sum + (width + GAP) * (height + GAP), 0);
  const idealWidth = Math.sqrt(area * aspect) * 1.15;
  const rowWidth = groups.reduce((most, { width }) => Math.max(most, width + GAP), idealWidth);
  const tallestFirst = groups.toSorted((first, second) => second.height - first.height);

  const placed = [];
  let left = GAP;
  let top = GAP;
  let width = 0;
  let height = 0;
  for (const group of tallestFirst) {
    if (left > GAP && left + group.width > rowWidth) {
      left = GAP;
      top = height;
    }
    placed.push(moveGroup(group, left, top));
    left += group.width + GAP + SIDE_GAP;
    width = Math.max(width, left - SIDE_GAP);
    height = Math.max(height, top + group.height + GAP);
  }
  return { width, height, boxes: placed.flatMap(({ boxes }) => boxes), arrows: placed.flatMap(({ arrows }) => arrows) };
}
