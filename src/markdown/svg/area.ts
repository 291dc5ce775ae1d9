// Where in a drawing a shape's fill lies, and where a label does.
import { descendants, inherited, numberOf, type SvgElement } from "./elements.js";
import { alongEllipse, pointsOf, polygonsOfPath } from "./path.js";
import { numbersIn, type Point, scaleOf, transformPoint } from "./transform.js";

const DEFAULT_FONT_SIZE = 16;
/** The usual width of a letter, in ems. */
export const LETTER_WIDTH = 0.52;
/** The share of a line that lies before its `x`, by its `text-anchor`. */
const BEFORE_ANCHOR: Readonly<Record<string, number>> = { middle: 0.5, end: 1 };
/** How far below its `y` the middle of a line lies, in ems, by its `dominant-baseline`. */
const BELOW_BASELINE: Readonly<Record<string, number>> = {
  central: 0,
  middle: 0,
  hanging: 0.4,
  "text-before-edge": 0.55,
};
const BELOW_USUAL_BASELINE = -0.35;
/** Where along a line to look. The middle comes first. */
const ALONG_LINE = [0.5, 0.05, 0.25, 0.75, 0.95];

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

/** Gives a test of whether the shape's fill covers a point. */
export function areaOf(shape: SvgElement): (point: Point) => boolean {
  const outline = OUTLINES[shape.name]?.(shape) ?? [];
  const polygons = outline.map((polygon) => polygon.map((point) => transformPoint(shape.matrix, point)));
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const polygon of polygons) {
    for (const { x, y } of polygon) {
      box.left = Math.min(box.left, x);
      box.right = Math.max(box.right, x);
      box.top = Math.min(box.top, y);
      box.bottom = Math.max(box.bottom, y);
    }
  }
  return (point) => {
    if (point.x < box.left || point.x > box.right || point.y < box.top || point.y > box.bottom) return false;
    return polygons.reduce((sum, polygon) => sum + windings(polygon, point), 0) !== 0;
  };
}

function fontSizeOf(element: SvgElement | undefined): number {
  if (!element) return DEFAULT_FONT_SIZE;
  const [, amount, unit = ""] = /^([\d.]+)(.*)/.exec(element.attributes.get("font-size") ?? "") ?? [];
  const outer = fontSizeOf(element.parent);
  const pixels: Record<string, number> = { em: outer, "%": outer / 100, rem: DEFAULT_FONT_SIZE, pt: 4 / 3 };
  return Number(amount) * (pixels[unit] ?? 1) || outer;
}

export const drawnSizeOf = (label: SvgElement): number => fontSizeOf(label) * scaleOf(label.matrix);

function pointsAlong(line: SvgElement): Point[] {
  const size = fontSizeOf(line);
  const width = line.text.length * size * LETTER_WIDTH;
  const before = BEFORE_ANCHOR[inherited(line, "text-anchor") ?? ""] ?? 0;
  const below = BELOW_BASELINE[inherited(line, "dominant-baseline") ?? ""] ?? BELOW_USUAL_BASELINE;
  const left = Number.parseFloat(inherited(line, "x") ?? "0") - before * width;
  const y = numberOf(line, "y") + below * size;
  return ALONG_LINE.map((share) => transformPoint(line.matrix, { x: left + share * width, y }));
}

/** Points along each line of a label. The first is in the middle of a line. */
export function pointsUnder(label: SvgElement): Point[] {
  const lines = descendants(label).filter(({ name, attributes }) => name === "tspan" && attributes.has("y"));
  return (lines.length > 0 ? lines : [label]).flatMap(pointsAlong);
}
