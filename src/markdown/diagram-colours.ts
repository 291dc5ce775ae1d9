// Gives a drawn diagram its colours for both schemes, and each label a colour that can be read where it stands.
import { composite, luminance, type Rgba } from "../model/colour.js";
import { cssOf, PAGE_INK, type Paint, type Palette, shadeOf } from "./diagram-palette.js";
import { faded, readableInk } from "./readable-ink.js";
import { type Area, areaOf, boxOf, covers, isShape } from "./svg/area.js";
import { descendants, inherited, readOpacity, type SvgElement } from "./svg/elements.js";
import { type Grid, newGrid } from "./svg/grid.js";
import { isLabel, pointsUnder } from "./svg/labels.js";
import { numbersIn } from "./svg/transform.js";

interface Layer {
  readonly area: Area;
  readonly paint: Paint;
  readonly opacity: number;
}

/** What lies behind a label, at each point that was looked at. */
type Grounds = Readonly<Record<keyof Paint, Rgba[]>>;

const COLOUR_ATTRIBUTES = ["fill", "stroke", "color", "stop-color"];
/** The luminance on which black and white stand out equally. */
const MIDDLE_GREY = 0.18;
const MOST_CELLS = 1024;
const ARROWHEAD = /\b(?:marker|arrowhead)\b/;
const HALO = { "stroke-width": "0.4em", "stroke-linejoin": "round", "paint-order": "stroke" };
const OPAQUE = { opacity: "1", "fill-opacity": "1" };

function fillOf(element: SvgElement): string {
  const fill = inherited(element, "fill");
  return (fill?.toLowerCase() === "currentcolor" ? inherited(element, "color") : fill) ?? "none";
}

const opacityOf = (element: SvgElement): number => element.opacity * readOpacity(inherited(element, "fill-opacity"));

function groundsUnder(label: SvgElement, layers: Grid<Layer>, surface: Paint): Grounds {
  const stacks = pointsUnder(label).map((point) => layers.near(point).filter(({ area }) => covers(area, point)));
  function seenIn(scheme: keyof Paint): Rgba[] {
    const paintOver = (below: Rgba, { paint, opacity }: Layer): Rgba =>
      composite(faded(paint[scheme].colour, opacity), below);
    return stacks.map((stack) => stack.reduce(paintOver, surface[scheme].colour));
  }
  return { light: seenIn("light"), dark: seenIn("dark") };
}

function inkOn(ink: Paint, opacity: number, grounds: Grounds): Paint | undefined {
  const light = readableInk(ink.light, opacity, grounds.light);
  const dark = readableInk(ink.dark, opacity, grounds.dark);
  return light && dark && { light, dark };
}

/** The attributes that make a label, or a part of one, readable. */
function readableAttributes(part: SvgElement, ink: Paint, grounds: Grounds): Record<string, string> {
  const readable = inkOn(ink, opacityOf(part), grounds);
  if (readable) return cssOf(readable) === cssOf(ink) ? {} : { fill: cssOf(readable) };
  const groupOpacity = part.parent?.opacity ?? 1;
  const opaque = inkOn(ink, groupOpacity, grounds);
  if (opaque) return { fill: cssOf(opaque), ...OPAQUE };
  // It lies across dark and pale shapes, so it gets an outline in the colour that is behind its middle.
  const [light = ink.light.colour] = grounds.light;
  const [dark = ink.dark.colour] = grounds.dark;
  const outlined = inkOn(ink, groupOpacity, { light: [light], dark: [dark] }) ?? ink;
  const stroke = cssOf({ light: shadeOf(light), dark: shadeOf(dark) });
  return { fill: cssOf(outlined), stroke, ...OPAQUE, ...HALO };
}

/** For each label that cannot be read as it is, its new attributes. */
function correctLabels(elements: readonly SvgElement[], palette: Palette, surface: Paint) {
  const corrections = new Map<SvgElement, Record<string, string>>();
  const viewBox = numbersIn(elements[0]?.attributes.get("viewBox") ?? "");
  const layers = newGrid<Layer>(viewBox, Math.min(MOST_CELLS, elements.length));
  for (const element of elements) {
    const paint = isShape(element) && palette(fillOf(element));
    if (paint) {
      const area = areaOf(element);
      layers.add({ area, paint, opacity: opacityOf(element) }, boxOf(area));
    }
    if (!isLabel(element)) continue;
    const grounds = groundsUnder(element, layers, surface);
    const colouredParts = descendants(element).filter(({ attributes }) => attributes.has("fill"));
    for (const part of [element, ...colouredParts]) {
      const ink = palette(fillOf(part));
      if (ink) corrections.set(part, readableAttributes(part, ink, grounds));
    }
  }
  return corrections;
}

/** `surface` is the colour behind the whole drawing. */
export function colourElements(elements: readonly SvgElement[], palette: Palette, surface: Paint): void {
  // What names no colour would be black, or take that of the page's text, whatever lies behind it.
  const ink = luminance(surface.light.colour) < MIDDLE_GREY ? "white" : PAGE_INK;
  elements[0]?.attributes.set("fill", ink).set("color", ink);
  const corrections = correctLabels(elements, palette, surface);
  for (const element of elements) {
    const { attributes } = element;
    for (const name of COLOUR_ATTRIBUTES) {
      const written = attributes.get(name);
      const paint = written && palette(written, name === "stroke" || ARROWHEAD.test(attributes.get("class") ?? ""));
      if (paint) attributes.set(name, cssOf(paint));
    }
    for (const [name, value] of Object.entries(corrections.get(element) ?? {})) attributes.set(name, value);
  }
}
