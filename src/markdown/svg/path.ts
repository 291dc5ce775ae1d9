// An SVG path as polygons, with each curve cut into short straight pieces.
import { sampleArc } from "@mermaid-js/core/svg/arc";
import { numbersIn, type Point } from "./transform.js";

const PIECES = 16;
/** How far along a curve each piece ends. */
const SHARES = Array.from({ length: PIECES }, (_, index) => (index + 1) / PIECES);
/** How many numbers each command takes. */
const LENGTHS: Readonly<Record<string, number>> = { M: 2, L: 2, H: 1, V: 1, Q: 4, T: 2, C: 6, S: 4, A: 7 };
const ORIGIN: Point = { x: 0, y: 0 };

export function pointsOf(values: readonly number[], origin = ORIGIN): Point[] {
  const points: Point[] = [];
  for (let at = 0; at + 1 < values.length; at += 2)
    points.push({ x: origin.x + (values[at] ?? 0), y: origin.y + (values[at + 1] ?? 0) });
  return points;
}

export function alongEllipse(centre: Point, radii: Point): Point[] {
  const angles = SHARES.map((share) => 2 * Math.PI * share);
  return angles.map((angle) => ({ x: centre.x + radii.x * Math.cos(angle), y: centre.y + radii.y * Math.sin(angle) }));
}

/** De Casteljau's construction. */
function onCurve(controls: readonly Point[], share: number): Point {
  if (controls.length === 1) return controls[0] ?? ORIGIN;
  const between = controls.slice(1).map((to, index) => {
    const from = controls[index] ?? to;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  });
  return onCurve(between, share);
}

function alongArc(from: Point, to: Point, [rx = 0, ry = 0, rotation = 0, large, sweep]: number[]): Point[] {
  return sampleArc(from, { ...to, rx, ry, rotation, large: large === 1, sweep: sweep === 1 }, PIECES);
}

/** The points that one command adds. `S` and `T` lose their implied control point, which moves a curve only a little. */
function follow(command: string, values: number[], from: Point, origin: Point): Point[] {
  const [distance = 0] = values;
  if (command === "H") return [{ x: origin.x + distance, y: from.y }];
  if (command === "V") return [{ x: from.x, y: origin.y + distance }];
  if (command === "A") return alongArc(from, pointsOf(values.slice(5), origin)[0] ?? from, values);
  const points = pointsOf(values, origin);
  return points.length > 1 ? SHARES.map((share) => onCurve([from, ...points], share)) : points;
}

export function polygonsOfPath(path: string): Point[][] {
  const polygons: Point[][] = [];
  let pen = ORIGIN;
  for (const [, letter = "", written = ""] of path.matchAll(/([a-df-z])([^a-df-z]*)/gi)) {
    const command = letter.toUpperCase();
    const length = LENGTHS[command];
    if (command === "M") polygons.push([]);
    const polygon = polygons.at(-1) ?? [];
    if (command === "Z") pen = polygon[0] ?? pen;
    if (!length) continue;
    const values = numbersIn(written);
    for (let at = 0; at < values.length; at += length) {
      polygon.push(...follow(command, values.slice(at, at + length), pen, letter === command ? ORIGIN : pen));
      pen = polygon.at(-1) ?? pen;
    }
  }
  return polygons;
}
