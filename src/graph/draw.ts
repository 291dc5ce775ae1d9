// Turns a laid-out scene into SVG markup, for the browser and the standalone file alike.
import { escapeHtml } from "../model/html.js";
import { coordinates, round } from "./geometry.js";
import { LABEL_SIZE, type Label, LINE_HEIGHT } from "./labels.js";
import type { Disc, Layout } from "./layout.js";
import type { Mark, Scene, SceneLink } from "./scene.js";
import { drawSymbol } from "./symbols.js";

export type LinkStyle = { inferred?: boolean; bridge?: boolean };

/** A mark's content, around the origin. */
export function drawMark({ node, cluster, centre, weight }: Mark, radius: number, types: readonly string[]): string {
  if (node) {
    const ring = centre ? `<circle class="graph-ring" r="${round(radius + 4)}"/>` : "";
    return ring + drawSymbol(types.indexOf(node.type), centre ? radius - 2 : radius);
  }
  const kind = cluster?.unconnected ? " graph-bubble-unconnected" : "";
  return `<circle class="graph-bubble${kind}" r="${round(radius)}"/><text class="graph-count" y="4">${weight}</text>`;
}

export function drawLinks(scene: Scene, { places, shelf, width }: Layout, links: readonly SceneLink[]): string {
  const heaviest = scene.links.reduce((most, link) => Math.max(most, link.count), 8);
  const lines = links.map((link) => {
    const thickness = scene.clustered ? 0.8 + (1.4 * link.count) / heaviest : undefined;
    return drawLink(link, places[link.from] as Disc, places[link.to] as Disc, thickness);
  });
  if (shelf === undefined) return lines.join("");
  const rule = shelf > 0 ? `<path class="graph-rule" d="M16 ${round(shelf)}H${round(width - 16)}"/>` : "";
  return `${lines.join("")}${rule}<text class="graph-note" x="18" y="${round(shelf + 22)}">Not connected in this view</text>`;
}

/** Links between clusters have a `thickness` and no direction. */
function drawLink(link: LinkStyle, from: Disc, to: Disc, thickness?: number): string {
  const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) || 1;
  const across = (to.x - from.x) / length;
  const down = (to.y - from.y) / length;
  /** The point so far along the link, and so far to one side of it. */
  const at = (along: number, aside = 0) =>
    coordinates(from.x + across * along - down * aside, from.y + down * along + across * aside);
  const bar = (along: number) => `M${at(along, 5)}L${at(along + 1.6, 5)} ${at(along + 1.6, -5)} ${at(along, -5)}z`;
  const tip = length - to.radius - 3;
  const middle = length / 2;

  let classes = "graph-link";
  if (link.inferred) classes += " graph-inferred";
  if (link.bridge) classes += " graph-bridge";

  const stroke = thickness ? ` stroke-width="${round(thickness)}"` : "";
  const end = thickness ? tip : tip - 5;
  const line = `<path${stroke} d="M${at(from.radius + 2)}L${at(end)}"/>`;

  const arrowhead = thickness ? "" : `M${at(tip)}L${at(tip - 7, 3)} ${at(tip - 7, -3)}z`;
  const bars = link.bridge ? bar(middle - 3) + bar(middle + 1) : "";
  const ornaments = arrowhead || bars ? `<path class="graph-arrow" d="${arrowhead}${bars}"/>` : "";
  return `<g class="${classes}">${line}${ornaments}</g>`;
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
