// The theme's files, with the project's logo, accent colour and own styles worked in.
import { isPicture } from "../../model/paths.js";
import { dataUrl } from "../prose.js";
import type { Site } from "./page.js";

type Colour = readonly number[];

/** The luminances at which text has a contrast of 4.5 on every background of the light and the dark scheme. */
const [LIGHTEST_ON_LIGHT, DARKEST_ON_DARK] = [0.135, 0.33];

function luminance(colour: Colour): number {
  const [red = 0, green = 0, blue = 0] = colour
    .map((value) => value / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** The accent as typed where it can be read, else darkened or lightened only as far as it takes. */
export function accentPair(hex: string): [light: string, dark: string] {
  const digits = hex.replace("#", "").replace(/^(.)(.)(.)$/, "$1$1$2$2$3$3");
  const colour = [0, 2, 4].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
  const toward = (end: number, readable: (light: number) => boolean): string => {
    const steps = Array.from({ length: 51 }, (_, step) =>
      colour.map((value) => Math.round(value + ((end - value) * step) / 50)),
    );
    const found = steps.find((mixed) => readable(luminance(mixed))) ?? colour;
    return `#${found.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  };
  return [toward(0, (light) => light <= LIGHTEST_ON_LIGHT), toward(255, (light) => light >= DARKEST_ON_DARK)];
}

/** As data, an SVG logo runs no script. */
function logoUrl({ model, readListed }: Site): string | undefined {
  const path = model.config.docs.logo?.path;
  return path && isPicture(path) ? dataUrl(path, readListed(path)) : undefined;
}

export function siteStyles(site: Site): string {
  const { accent, css } = site.model.config.docs;
  const logo = logoUrl(site);
  return [
    site.readTheme("site.css"),
    accent && `:root{--accent:light-dark(${accentPair(accent)})}`,
    logo && `.brand img{content:url("${logo}");width:auto;max-width:10rem;object-fit:contain}`,
    ...css.map(({ path }) => /\.css$/i.test(path) && new TextDecoder().decode(site.readListed(path))),
  ]
    .filter(Boolean)
    .join("\n");
}

export function siteIcon(site: Site): string {
  const logo = logoUrl(site);
  return logo
    ? `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><image width="32" height="32" href="${logo}"/></svg>\n`
    : site.readTheme("icon.svg");
}
