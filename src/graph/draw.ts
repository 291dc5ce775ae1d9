// Turns a laid-out scene into SVG markup, for the browser and the standalone file alike.
import { escapeHtml } from "../model/html.js";
import { LABEL_SIZE, type Label, LINE_HEIGHT } from "./labels.js";
import type { Layout, Place } from "./layout.js";
import type { Mark, Scene, SceneLink } from "./scene.js";
import { drawSymbol } from "./symbols.js";

export const round = (value: number) => Math.round(value * 10) / 10;
const point = (x: number, y: number) => `${round(x)} ${round(y)}`;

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
    return drawLink(link, places[link.from] as Place, places[link.to] as Place, thickness);
  });
  if (shelf === undefined) return lines.join("");
  const rule = shelf > 0 ? `<path class="graph-rule" d="M16 ${round(shelf)}H${round(width - 16)}"/>` : "";
  return `${lines.join("")}${rule}<text class="graph-note" x="18" y="${round(shelf + 22)}">Not connected in this view</text>`;
}

/** Links between clusters have a `thickness` and no direction. */
export function drawLink(
  link: Pick<SceneLink, "inferred" | "bridge">,
  from: Place,
  to: Place,
  thickness?: number,
): string {
  const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) || 1;
  const [across, down] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (along: number, aside = 0) =>
    point(from.x + across * along - down * aside, from.y + down * along + across * aside);
  const tip = length - to.radius - 3;
  const middle = length / 2;
  const arrow = thickness ? "" : `M${at(tip)}L${at(tip - 7, 3)} ${at(tip - 7, -3)}z`;
  const bar = (along: number) => `M${at(along, 5)}L${at(along + 1.6, 5)} ${at(along + 1.6, -5)} ${at(along, -5)}z`;
  const ornaments = arrow + (link.bridge ? bar(middle - 3) + bar(middle + 1) : "");
  const kind = `${link.inferred ? " graph-inferred" : ""}${link.bridge ? " graph-bridge" : ""}`;
  const stroke = thickness ? ` stroke-width="${round(thickness)}"` : "";
  return (
    `<g class="graph-link${kind}"><path${stroke} d="M${at(from.radius + 2)}L${at(thickness ? tip : tip - 5)}"/>` +
    `${ornaments && `<path class="graph-arrow" d="${ornaments}"/>`}</g>`
  );
}

export function drawLabel({ x, y, width, lines, anchor }: Label): string {
  const left = round(x + { start: 0, middle: width / 2, end: width }[anchor]);
  const spans = lines.map(
    (line, index) =>
      `<tspan x="${left}" y="${round(y + LABEL_SIZE - 1 + index * LINE_HEIGHT)}">${escapeHtml(line)}</tspan>`,
  );
  return `<text class="graph-label" text-anchor="${anchor}">${spans.join("")}</text>`;
}

/** A short link for a legend, from x = 0 to 28. */
export function drawSampleLink(inferred: boolean, bridge: boolean): string {
  return drawLink({ inferred, bridge }, { x: -2, y: 0, radius: 0 }, { x: 31, y: 0, radius: 0 });
}
