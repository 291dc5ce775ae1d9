// The theme's files, with the project's logo, accent colour and own styles worked in.
import { isPicture } from "../../model/paths.js";
import { dataUrl } from "../prose.js";
import type { Site } from "./page.js";

type Colour = readonly number[];

/** The luminances at which text has a contrast of 4.5 on every background of the light and the dark scheme. */
const LIGHTEST_ON_LIGHT = 0.135;
const DARKEST_ON_DARK = 0.33;
const BLACK = 0;
const WHITE = 255;
const MIXING_STEPS = 50;

/** Relative luminance, as WCAG defines it. */
function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour
    .map((value) => value / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** From `#rgb` or `#rrggbb`. */
function parseColour(hex: string): Colour {
  const digits = hex.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  return [0, 2, 4].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
}

function asHex(colour: Colour): string {
  const pairs = colour.map((value) => value.toString(16).padStart(2, "0"));
  return `#${pairs.join("")}`;
}

/** Mixes in black or white, a step at a time. */
function mixUntil(colour: Colour, end: number, isReadable: (mixed: Colour) => boolean): Colour {
  for (let step = 0; step <= MIXING_STEPS; step++) {
    const mixed = colour.map((value) => Math.round(value + ((end - value) * step) / MIXING_STEPS));
    if (isReadable(mixed)) return mixed;
  }
  return colour;
}

/** The accent as typed where it can be read, else darkened or lightened only as far as it takes. */
export function accentPair(hex: string): [light: string, dark: string] {
  const accent = parseColour(hex);
  const onLight = mixUntil(accent, BLACK, (mixed) => luminance(mixed) <= LIGHTEST_ON_LIGHT);
  const onDark = mixUntil(accent, WHITE, (mixed) => luminance(mixed) >= DARKEST_ON_DARK);
  return [asHex(onLight), asHex(onDark)];
}

/** As data, an SVG logo runs no script. */
function logoUrl({ model, readListed }: Site): string | undefined {
  const path = model.config.docs.logo?.path;
  return path && isPicture(path) ? dataUrl(path, readListed(path)) : undefined;
}

export function siteStyles(site: Site): string {
  const { accent, css } = site.model.config.docs;
  const logo = logoUrl(site);
  const sheets = [site.readTheme("site.css")];
  if (accent) sheets.push(`:root{--accent:light-dark(${accentPair(accent).join(",")})}`);
  if (logo) sheets.push(`.brand img{content:url("${logo}");width:auto;max-width:10rem;object-fit:contain}`);
  for (const { path } of css) {
    // The decoder drops a byte order mark.
    if (/\.css$/i.test(path)) sheets.push(new TextDecoder().decode(site.readListed(path)));
  }
  return sheets.filter(Boolean).join("\n");
}

export function siteIcon(site: Site): string {
  const logo = logoUrl(site);
  if (!logo) return site.readTheme("icon.svg");
  const image = `<image width="32" height="32" href="${logo}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">${image}</svg>\n`;
}
