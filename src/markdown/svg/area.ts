// Which part of a drawing a shape's fill covers.
import { numberOf, type SvgElement } from "./elements.js";
import type { Box } from "./grid.js";
import { alongEllipse, pointsOf, polygonsOfPath } from "./path.js";
import { numbersIn, type Point, transformPoint } from "./transform.js";

const pointOf = (element: SvgElement, x: string, y: string): Point => ({
  x: numberOf(element, x),
  y: numberOf(element, y),
});
const corners = ({ attributes }: SvgElement): Point[][] => [pointsOf(numbersIn(attributes.get("points") ?? ""))];

const OUTLINES: Readonly<Record<string, (element: SvgElement) => Point[][]>> = {
  rect(element) {
    const { x: width, y: height } = pointOf(element, "width", "height");
    return [pointsOf([0, 0, width, 0, width, height, 0, height], pointOf(element, "x", "y"))];
  },
  circle: (element) => [alongEllipse(pointOf(element, "cx", "cy"), pointOf(element, "r", "r"))],
  ellipse: (element) => [alongEllipse(pointOf(element, "cx", "cy"), pointOf(element, "rx", "ry"))],
  polygon: corners,
  polyline: corners,
  path: ({ attributes }) => polygonsOfPath(attributes.get("d") ?? ""),
};

export const isShape = ({ name }: SvgElement): boolean => name in OUTLINES;

/** How often the polygon goes round the point. */
function windings(polygon: readonly Point[], { x, y }: Point): number {
  let count = 0;
  let from = polygon.at(-1) as Point;
  for (const to of polygon) {
    const side = (to.x - from.x) * (y - from.y) - (x - from.x) * (to.y - from.y);
    if (from.y <= y && to.y > y && side > 0) count++;
    if (from.y > y && to.y <= y && side < 0) count--;
    from = to;
  }
  return count;
}

/** Polygons, in the coordinates of the whole drawing. */
export type Area = readonly (readonly Point[])[];

export function areaOf(shape: SvgElement): Area {
  const outline = OUTLINES[shape.name]?.(shape) ?? [];
  return outline.map((polygon) => polygon.map((point) => transformPoint(shape.matrix, point)));
}

export const covers = (area: Area, point: Point): boolean =>
  area.reduce((sum, polygon) => sum + windings(polygon, point), 0) !== 0;

export function boxOf(area: Area): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of area.flat()) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}
