// The small static graph at the foot of a page: incoming relations at the left, outgoing at the right.
// Only its curves are SVG. The rest is text, which a narrow page sets in one column.
import { escapeHtml } from "../model/html.js";
import { textWidth } from "./text.js";

type Neighbour = { title: string; href: string; label: string; outgoing: boolean; inferred: boolean };
type Side = "in" | "out";

/** The height of a neighbour, as the styles have it. */
const ROW = 40;
const CURVE_WIDTH = 56;
const FONT_SIZE = 13;
/** The least room that the styles leave a title. A wider one may be cut short, so it is also a tooltip. */
const TITLE_WIDTH = 142;

/** Nothing when there are no neighbours. */
export function localGraph(centre: string, neighbours: readonly Neighbour[], omitted: number): string {
  if (neighbours.length === 0) return "";
  const incoming = neighbours.filter((neighbour) => !neighbour.outgoing);
  const outgoing = neighbours.filter((neighbour) => neighbour.outgoing);
  const note = omitted > 0 ? `<small>${omitted} more not drawn</small>` : "";
  return (
    `<div class="graph-local" role="group" aria-label="Documents related to ${escapeHtml(centre)}"><div>` +
    drawSide(incoming, "in") +
    `<span class="graph-local-centre">${escapeHtml(centre)}</span>` +
    drawSide(outgoing, "out") +
    `</div>${note}</div>`
  );
}

function drawSide(neighbours: Neighbour[], side: Side): string {
  if (neighbours.length === 0) return "";
  const links = neighbours.map(drawNeighbour).join("");
  return `<div class="graph-local-${side}">${drawCurves(neighbours, side)}<div>${links}</div></div>`;
}

/** All of a side's lines share two paths, and all of its arrowheads one, to keep pages small. */
function drawCurves(neighbours: Neighbour[], side: Side): string {
  const height = neighbours.length * ROW;
  const bend = CURVE_WIDTH / 2;
  const tips = new Set<number>();
  let solid = "";
  let dashed = "";
  neighbours.forEach((neighbour, index) => {
    const row = (index + 0.5) * ROW;
    const start = side === "in" ? row : height / 2;
    const end = side === "in" ? height / 2 : row;
    const curve = `M0 ${start}C${bend} ${start} ${bend} ${end} ${CURVE_WIDTH - 7} ${end}`;
    if (neighbour.inferred) dashed += curve;
    else solid += curve;
    tips.add(end);
  });
  const arrows = [...tips].map((y) => `M${CURVE_WIDTH - 1} ${y}l-7-3v6z`).join("");
  return (
    `<svg width="${CURVE_WIDTH}" height="${height}" aria-hidden="true">` +
    (solid && `<path d="${solid}"/>`) +
    (dashed && `<path stroke-dasharray="4 3" d="${dashed}"/>`) +
    `<path class="graph-arrow" d="${arrows}"/></svg>`
  );
}

function drawNeighbour({ title, href, label, inferred }: Neighbour): string {
  const tooltip = textWidth(title, FONT_SIZE) > TITLE_WIDTH ? ` title="${escapeHtml(title)}"` : "";
  const kind = inferred ? ' class="graph-inferred"' : "";
  const text = `<span>${escapeHtml(title)}</span> <small>${escapeHtml(label)}</small>`;
  return `<a href="${escapeHtml(href)}"${kind}${tooltip}>${text}</a>`;
}
