// Lays a scene out. Clusters are few, so each is tried in the middle, and the clearest result is kept.
import { clamp, type Point, type Size } from "./geometry.js";
import { placeLabels } from "./labels.js";
import { type Disc, type Layout, type Line, layOutFrom, restingLines, STRETCH } from "./layout.js";
import type { Scene } from "./scene.js";
import { MARGIN } from "./shelf.js";

/** What is as bad as so many crossings. A line that runs through a mark seems to end there. */
const THROUGH_A_MARK = 5;
const SHORTENED_LABEL = 10;
const MISSING_LABEL = 100;
const CLEARANCE = 10;

/** Its sign says on which side of the line the point lies. */
const sideOf = ({ source, target }: Line, point: Point): number =>
  (target.x - source.x) * (point.y - source.y) - (target.y - source.y) * (point.x - source.x);

const separatesEnds = (line: Line, other: Line): boolean => sideOf(line, other.source) * sideOf(line, other.target) < 0;

function runsThrough({ source, target }: Line, mark: Disc): boolean {
  if (mark === source || mark === target) return false;
  const across = target.x - source.x;
  const down = target.y - source.y;
  const along = ((mark.x - source.x) * across + (mark.y - source.y) * down) / (across ** 2 + down ** 2);
  const share = clamp(along, 0, 1);
  return Math.hypot(source.x + across * share - mark.x, source.y + down * share - mark.y) < mark.radius + CLEARANCE;
}

/** It compares every line with every other, so it is for small pictures. */
function tangle(marks: readonly Disc[], lines: readonly Line[]): number {
  let total = 0;
  for (const [index, line] of lines.entries()) {
    total += marks.filter((mark) => runsThrough(line, mark)).length * THROUGH_A_MARK;
    total += lines.slice(0, index).filter((other) => separatesEnds(line, other) && separatesEnds(other, line)).length;
  }
  return total;
}

function countFaults(scene: Scene, layout: Layout): number {
  const labels = placeLabels(scene, layout, [...scene.marks.keys()]);
  const missing = scene.marks.length - labels.length;
  const shortened = labels.filter(({ lines }) => lines.at(-1)?.endsWith("…")).length;
  const crossings = tangle(layout.places, restingLines(scene, layout.places));
  return missing * MISSING_LABEL + shortened * SHORTENED_LABEL + crossings;
}

/** Clusters with no links between them keep their order, so that ranges read like the lines of a page. */
function inRows({ places, width, height }: Layout): Layout {
  const mostRows = Math.ceil(Math.sqrt((places.length * height * STRETCH) / width));
  const columns = Math.ceil(places.length / mostRows);
  const rowHeight = (height - MARGIN) / Math.ceil(places.length / columns);
  const moved = places.map(({ radius }, index) => ({
    x: ((index % columns) + 0.5) * (width / columns),
    y: (Math.floor(index / columns) + 0.5) * rowHeight,
    radius,
  }));
  return { width, height, places: moved };
}

export function layOut(scene: Scene, frame: Size): Layout {
  const first = layOutFrom(0, scene, frame);
  if (!scene.clustered) return first;
  if (scene.links.length === 0) return inRows(first);
  const others = scene.marks.slice(1).map((_, index) => layOutFrom(index + 1, scene, frame));
  const attempts = [first, ...others].map((layout) => ({ layout, faults: countFaults(scene, layout) }));
  return attempts.reduce((best, attempt) => (attempt.faults < best.faults ? attempt : best)).layout;
}
