// The figure around a drawn diagram: whose colours it takes, and how far it may shrink.
import type { ParseResult, RenderResult } from "mermaid";
import { composite, formatColor, parseColor, WHITE } from "../model/colour.js";
import { escapeHtml } from "../model/html.js";
import { colourElements } from "./diagram-colours.js";
import { adjustLayout } from "./diagram-layout.js";
import { DARK_SURFACE, fixedPalette, PAGE_COLOURS, pagePalette, SURFACE_PAINT } from "./diagram-palette.js";
import { readElements, type SvgElement, writeElements } from "./svg/elements.js";
import { drawnSizeOf, isLabel } from "./svg/labels.js";

const PAGE_THEMES = ["default", "auto", "null"];
const PAGE_LOOK = { ...PAGE_COLOURS, strokeWidth: 1.25, dropShadow: "none" };
/** In pixels. */
const SMALLEST_TEXT = 10;
const MOST_ENLARGED = 1.25;
const ROOT_TAG = /^<svg[^>]* viewBox="(\S+) (\S+) (\S+) ([^"]+)"[^>]*>(?:<title.*?<\/title>)?/s;

/** False only for a diagram that chooses no theme. */
export const mayChooseTheme = (source: string): boolean => /theme|darkMode/.test(source);

/** A diagram that chooses a theme or a background keeps it in both schemes. Undefined for one that follows the page. */
export function ownBackground(config: ParseResult["config"]): string | undefined {
  const { background, darkMode = config.darkMode } = config.themeVariables ?? {};
  const chosen = parseColor(String(background));
  const isSolid = chosen && chosen[3] > 0;
  if (isSolid) return formatColor(composite(chosen, WHITE));
  // A theme may also be chosen for one type of diagram, as in `flowchart: { theme: forest }`.
  const themes = [config, ...Object.values(config)].map((settings) => settings?.theme);
  const theme = themes.findLast((name) => typeof name === "string" && !PAGE_THEMES.includes(name));
  if (darkMode === true || theme?.includes("dark")) return DARK_SURFACE;
  return theme && formatColor(WHITE);
}

export const themeVariablesFor = (background: string | undefined) => (background ? { background } : PAGE_LOOK);

/** The scale at which the smallest label can still be read. */
function leastScale(elements: readonly SvgElement[]): number {
  const sizes = elements.filter(isLabel).map(drawnSizeOf);
  const smallest = sizes.reduce((least, size) => Math.min(least, size), Number.POSITIVE_INFINITY);
  return Math.min(MOST_ENLARGED, SMALLEST_TEXT / smallest);
}

/** As a shape, the background is printed, and goes with the drawing into the zoomed view. */
function onBackground(svg: string, background: string): string {
  return svg.replace(ROOT_TAG, `$&<rect x="$1" y="$2" width="$3" height="$4" fill="${background}"/>`);
}

export function drawFigure(drawing: RenderResult, source: string, background: string | undefined): string {
  const { diagramType, width, height } = drawing;
  const adjusted = adjustLayout(drawing.svg, diagramType);
  const svg = background ? onBackground(adjusted, background) : adjusted;
  const elements = readElements(svg);
  const palette = background ? fixedPalette : pagePalette(source);
  colourElements(elements, palette, (background && palette(background)) || SURFACE_PAINT);

  const written = writeElements(svg, elements);
  const isNamed = /^<svg[^>]* aria-label/.test(written);
  const named = isNamed ? written : written.replace("<svg", `<svg aria-label="${escapeHtml(diagramType)} diagram"`);
  const scale = leastScale(elements);
  const styles = [`--least-width:${Math.ceil(width * scale)}px`, `--least-height:${Math.ceil(height * scale)}px`];
  if (background) styles.push(`background:${background}`);
  return `<figure class="diagram" tabindex="0" style="${styles.join(";")}">${named}</figure>`;
}
