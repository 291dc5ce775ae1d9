// How large a label of a drawing is, and where it stands.
import { descendants, inherited, numberOf, type SvgElement } from "./elements.js";
import { type Point, scaleOf, transformPoint } from "./transform.js";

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

export const isLabel = ({ name, text }: SvgElement): boolean => name === "text" && text.trim() !== "";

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
