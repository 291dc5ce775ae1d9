// Turns a laid-out scene into SVG markup, for the browser and the standalone file alike.
import { escapeHtml } from "../model/html.js";
import { coordinates, round } from "./geometry.js";
import { LABEL_SIZE, type Label, LINE_HEIGHT } from "./labels.js";
import type { Disc, Layout } from "./layout.js";
import type { Mark, Scene, SceneLink } from "./scene.js";
import { drawSymbol } from "./symbols.js";

export type LinkStyle = { inferred?: boolean; bridge?: boolean };

/** A mark's content, around the origin. */
export function drawMark({ node, centre, weight }: Mark, radius: number, types: readonly string[]): string {
  if (node) {
    const ring = centre ? `<circle class="graph-ring" r="${round(radius + 4)}"/>` : "";
    return ring + drawSymbol(types.indexOf(node.type), centre ? radius - 2 : radius);
  }
  return `<circle class="graph-bubble" r="${round(radius)}"/><text class="graph-count" y="4">${weight}</text>`;
}

export function drawLinks(scene: Scene, { places, shelf, width }: Layout, links: readonly SceneLink[]): string {
  const strongest = scene.links.reduce((most, link) => Math.max(most, link.strength), 8);
  const lines = links.map((link) => {
    const thickness = scene.clustered ? 0.8 + 2.2 * Math.sqrt(link.strength / strongest) : undefined;
    return drawLink(link, places[link.from] as Disc, places[link.to] as Disc, thickness);
  });
  if (shelf === undefined) return lines.join("");
  const rule = shelf > 0 ? `<path class="graph-rule" d="M16 ${round(shelf)}H${round(width - 16)}"/>` : "";
  return `${lines.join("")}${rule}<text class="graph-note" x="18" y="${round(shelf + 22)}">Not connected in this view</text>`;
}

/** Links between clusters have a `thickness`, and keep to one side, so that those of both directions show. */
function drawLink(link: LinkStyle, from: Disc, to: Disc, thickness?: number): string {
  const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) || 1;
  const across = (to.x - from.x) / length;
  const down = (to.y - from.y) / length;
  const lane = thickness ? 4 : 0;
  /** The point so far along the link, and so far to one side of it. */
  const at = (along: number, aside = 0) =>
    coordinates(from.x + across * along - down * (lane + aside), from.y + down * along + across * (lane + aside));
  const bar = (along: number) => `M${at(along, 5)}L${at(along + 1.6, 5)} ${at(along + 1.6, -5)} ${at(along, -5)}z`;
  const tip = length - to.radius - 3;
  const middle = length / 2;

  let classes = "graph-link";
  if (link.inferred) classes += " graph-inferred";
  if (link.bridge) classes += " graph-bridge";

  const stroke = thickness ? ` stroke-width="${round(thickness)}"` : "";
  const line = `<path${stroke} d="M${at(from.radius + 2)}L${at(tip - 5)}"/>`;

  const barb = 3 + (thickness ?? 0) / 2;
  const arrowhead = `M${at(tip)}L${at(tip - barb - 4, barb)} ${at(tip - barb - 4, -barb)}z`;
  const bars = link.bridge ? bar(middle - 3) + bar(middle + 1) : "";
  return `<g class="${classes}">${line}<path class="graph-arrow" d="${arrowhead}${bars}"/></g>`;
}

export function drawLabel({ x, y, width, lines, anchor }: Label): string {
  const offsets = { start: 0, middle: width / 2, end: width };
  const anchorX = round(x + offsets[anchor]);
  const spans = lines.map((line, index) => {
    const baseline = round(y + LABEL_SIZE - 1 + index * LINE_HEIGHT);
    return `<tspan x="${anchorX}" y="${baseline}">${escapeHtml(line)}</tspan>`;
  });
  return `<text class="graph-label" text-anchor="${anchor}">${spans.join("")}</text>`;
}

/** A short link for a legend, from x = 0 to 28. */
export function drawSampleLink(style: LinkStyle): string {
  return drawLink(style, { x: -2, y: 0, radius: 0 }, { x: 31, y: 0, radius: 0 });
}
