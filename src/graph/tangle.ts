// Measures how hard a layout's lines are to follow.
import { clamp, type Point } from "./geometry.js";
import type { Disc } from "./layout.js";

export type Line = { source: Disc; target: Disc };

/** A line that runs through a mark seems to end there, which is worse than this many crossings. */
const THROUGH_A_MARK = 5;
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

/** Less is better. It compares every line with every other, so it is for small pictures. */
export function tangle(marks: readonly Disc[], lines: readonly Line[]): number {
  let total = 0;
  for (const [index, line] of lines.entries()) {
    total += marks.filter((mark) => runsThrough(line, mark)).length * THROUGH_A_MARK;
    total += lines.slice(0, index).filter((other) => separatesEnds(line, other) && separatesEnds(other, line)).length;
  }
  return total;
}
