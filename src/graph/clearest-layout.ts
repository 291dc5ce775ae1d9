// Lays a scene out. Clusters are few, so they are laid out from several starts, and the clearest result is kept.
import { clamp, type Point, type Size } from "./geometry.js";
import { placeLabels } from "./labels.js";
import { type Disc, type Layout, type Line, layOutFrom, restingLines } from "./layout.js";
import type { Scene } from "./scene.js";

const MOST_ATTEMPTS = 12;
/** What is as bad as so many crossings. A line that runs through a mark seems to end there. */
const THROUGH_A_MARK = 5;
const WITHOUT_LABEL = 100;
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

export function layOut(scene: Scene, frame: Size): Layout {
  if (!scene.clustered || scene.links.length === 0) return layOutFrom(0, scene, frame);
  const marks = [...scene.marks.keys()];
  const attempts = marks.slice(0, MOST_ATTEMPTS).map((start) => {
    const layout = layOutFrom(start, scene, frame);
    const unlabelled = marks.length - placeLabels(scene, layout, marks).length;
    return { layout, faults: unlabelled * WITHOUT_LABEL + tangle(layout.places, restingLines(scene, layout.places)) };
  });
  return attempts.reduce((best, attempt) => (attempt.faults < best.faults ? attempt : best)).layout;
}
