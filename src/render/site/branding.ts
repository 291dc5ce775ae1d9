// The theme's files, with the project's logo, accent colour and own styles worked in.
import { BLACK, formatColor, luminance, mixUntil, parseColor, WHITE } from "../../model/colour.js";
import { isPicture } from "../../model/paths.js";
import { dataUrl } from "../prose.js";
import type { Site } from "./page.js";

/** The luminances at which text has a contrast of 4.5 on every background of the light and the dark scheme. */
const LIGHTEST_ON_LIGHT = 0.135;
const DARKEST_ON_DARK = 0.33;

/** The accent as typed where it can be read, else darkened or lightened only as far as it takes. */
export function accentPair(hex: string): [light: string, dark: string] {
  const accent = parseColor(hex) ?? BLACK;
  const onLight = mixUntil(accent, BLACK, (mixed) => luminance(mixed) <= LIGHTEST_ON_LIGHT);
  const onDark = mixUntil(accent, WHITE, (mixed) => luminance(mixed) >= DARKEST_ON_DARK);
  return [formatColor(onLight ?? BLACK), formatColor(onDark ?? WHITE)];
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
