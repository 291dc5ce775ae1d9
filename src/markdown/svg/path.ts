// An SVG path as polygons, with each curve cut into short straight pieces.
import { numbersIn, type Point, rotation, transformPoint } from "./transform.js";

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

export function alongEllipse(centre: Point, radii: Point, start = 0, turn = 2 * Math.PI): Point[] {
  const angles = SHARES.map((share) => start + turn * share);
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

/** Works where the ellipse is a circle of radius 1 and the arc starts at the origin. */
function alongArc(from: Point, to: Point, [width = 0, height = 0, tilt = 0, large, sweep]: number[]): Point[] {
  const upright = transformPoint(rotation(-tilt), { x: to.x - from.x, y: to.y - from.y });
  const half = { x: upright.x / width / 2, y: upright.y / height / 2 };
  const halfChord = Math.hypot(half.x, half.y);
  if (!Number.isFinite(halfChord) || halfChord === 0) return [to];
  // An ellipse that is too small to join the ends grows until it does.
  const radius = Math.max(1, halfChord);
  const side = large === sweep ? -1 : 1;
  const offset = (side * Math.sqrt(radius ** 2 - halfChord ** 2)) / halfChord;
  const centre = { x: half.x - offset * half.y, y: half.y + offset * half.x };
  const smallTurn = 2 * Math.asin(halfChord / radius);
  const turn = (large ? 2 * Math.PI - smallTurn : smallTurn) * (sweep ? 1 : -1);
  const points = alongEllipse(centre, { x: radius, y: radius }, Math.atan2(-centre.y, -centre.x), turn);
  const back = rotation(tilt, from.x, from.y);
  return points.map(({ x, y }) => transformPoint(back, { x: from.x + x * width, y: from.y + y * height }));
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
