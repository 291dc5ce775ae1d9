// What each colour of a drawn diagram is in the light and in the dark scheme.
import { BLACK, contrastRatio, formatColor, isGrey, mixUntil, parseColor, type Rgba, WHITE } from "../model/colour.js";

export interface Shade {
  readonly css: string;
  readonly colour: Rgba;
}

export interface Paint {
  readonly light: Shade;
  readonly dark: Shade;
}

/** Undefined for `none`, a gradient, and a colour that only a browser can work out. */
export type Palette = (written: string, isLine?: boolean) => Paint | undefined;

/**
 * The theme's tokens, with their usual colours and the variables of Mermaid that take them. Mermaid is given the light
 * colour, which is then recognised in its SVG. So the surface is not quite white.
 */
const TOKENS = [
  { name: "surface", light: "#fefffe", dark: "#1b1e23", variables: ["background"] },
  { name: "sunken", light: "#f4f2ed", dark: "#22262c", variables: ["clusterBkg"] },
  { name: "line-strong", light: "#b9b3a7", dark: "#535b67", variables: ["clusterBorder", "gridColor"] },
  {
    name: "ink",
    light: "#1e2126",
    dark: "#e7e5e0",
    variables: ["primaryTextColor", "nodeTextColor", "textColor", "titleColor"],
  },
  { name: "arrow", light: "#5b6069", dark: "#81868e", variables: ["lineColor", "signalColor"] },
  { name: "accent", light: "#0d5f73", dark: "#72c7da", variables: ["primaryBorderColor"] },
  { name: "accent-wash", light: "#e9f1f2", dark: "#232d33", variables: ["mainBkg", "primaryColor"] },
  { name: "warn", light: "#7d5200", dark: "#ebc067", variables: ["noteBorderColor", "activeTaskBorderColor"] },
  { name: "warn-wash", light: "#fcf3dc", dark: "#2e2612", variables: ["noteBkgColor", "activeTaskBkgColor"] },
] as const;

const [SURFACE, , , INK] = TOKENS;
export const PAGE_INK = INK.light;
export const DARK_SURFACE = SURFACE.dark;
export const PAGE_COLOURS = Object.fromEntries(
  TOKENS.flatMap(({ light, variables }) => variables.map((name) => [name, light])),
);

/** WCAG's least contrast for a line. */
const LINE_CONTRAST = 3;
/** A word counts as a colour only where one may stand, as in `fill:white` or `box Aqua`. */
const WRITTEN_COLOUR = /#[\da-f]{3,8}\b|(?:rgb|hsl)a?\([^()]*\)|(?<=(?:[:=]|\bbox|\brect)[ "']{0,3})[a-z]+/gi;

const colourOf = (hex: string): Rgba => parseColor(hex) ?? BLACK;
const DARK_GROUND = colourOf(DARK_SURFACE);
const DARK_INK = colourOf(INK.dark);

function paintOf({ name, light, dark }: (typeof TOKENS)[number]): Paint {
  const css = `var(--${name})`;
  return { light: { css, colour: colourOf(light) }, dark: { css, colour: colourOf(dark) } };
}

const TOKEN_PAINTS = new Map<string, Paint>(TOKENS.map((token) => [token.light, paintOf(token)]));
export const SURFACE_PAINT = paintOf(SURFACE);

export const shadeOf = (colour: Rgba): Shade => ({ css: formatColor(colour), colour });

export const cssOf = ({ light, dark }: Paint): string =>
  light.css === dark.css ? light.css : `light-dark(${light.css},${dark.css})`;

/** The same tint, as far from the dark surface as the colour is from white. */
function darkCounterpart([red, green, blue, alpha]: Rgba): Rgba {
  const grey = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  function turn(value: number, channel: 0 | 1 | 2): number {
    const turnedGrey = DARK_INK[channel] + ((DARK_GROUND[channel] - DARK_INK[channel]) * grey) / 255;
    return Math.min(255, Math.max(0, Math.round(turnedGrey + value - grey)));
  }
  return [turn(red, 0), turn(green, 1), turn(blue, 2), alpha];
}

function visibleInDark(colour: Rgba): Rgba {
  return mixUntil(colour, WHITE, (mixed) => contrastRatio(mixed, DARK_GROUND) >= LINE_CONTRAST) ?? colour;
}

/** For a diagram with a theme of its own: each colour is the same in both schemes. */
export const fixedPalette: Palette = (written) => {
  const colour = parseColor(written);
  return colour && { light: { css: written, colour }, dark: { css: written, colour } };
};

/** Mermaid's colours follow the page. Those that the author wrote in `source` may carry a meaning, and so they stay. */
export function pagePalette(source: string): Palette {
  const written = source.match(WRITTEN_COLOUR)?.map(parseColor) ?? [];
  const authors = new Set(written.filter((colour) => colour !== undefined).map(formatColor));
  return (value, isLine) => {
    const colour = parseColor(value);
    if (!colour) return undefined;
    const light = shadeOf(colour);
    if (authors.has(light.css)) return { light, dark: isLine ? shadeOf(visibleInDark(colour)) : light };
    const token = TOKEN_PAINTS.get(light.css);
    if (token) return token;
    const dark = darkCounterpart(colour);
    // A grey line is part of a grid or a border, and may be as faint as it is in the light scheme.
    return { light, dark: shadeOf(isLine && !isGrey(colour) ? visibleInDark(dark) : dark) };
  };
}
