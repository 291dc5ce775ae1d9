// The small static graph at the foot of a page: incoming relations at the left, outgoing at the right.
import { escapeHtml } from "../model/html.js";
import { shortenToWidth, wrap } from "./text.js";

type Neighbour = { title: string; href: string; label: string; outgoing: boolean; inferred: boolean };

const ROW = 40;
const TITLE_SIZE = 13;
const LABEL_SIZE = 11;
const LINE = 16;
const TEXT_WIDTH = 216;
/** From the middle, which is x = 0, to the centre's border, to a neighbour's dot and to its text. */
const BORDER = 66;
const DOT = 126;
const TEXT = 138;
/** Each side's direction along x, and where its lines start and end, leaving room for arrowheads. */
const SIDES = {
  in: { direction: -1, start: -BORDER - 7, end: 6 - DOT },
  out: { direction: 1, start: BORDER, end: DOT - 13 },
};

/** An SVG in a box that scrolls where the page is too narrow, or nothing when there are no neighbours. */
export function localGraph(centre: string, neighbours: readonly Neighbour[], omitted: number): string {
  if (neighbours.length === 0) return "";
  const incoming = neighbours.filter((neighbour) => !neighbour.outgoing);
  const outgoing = neighbours.filter((neighbour) => neighbour.outgoing);
  const reach = (side: Neighbour[]) => (side.length > 0 ? TEXT + TEXT_WIDTH : BORDER) + 2;
  const top = -(Math.max(incoming.length, outgoing.length, 2) * ROW) / 2;
  const width = reach(incoming) + reach(outgoing);
  const noteHeight = omitted > 0 ? 22 : 0;
  const height = -2 * top + noteHeight;
  const classes = incoming.length > 0 && outgoing.length > 0 ? "graph-local graph-local-wide" : "graph-local";
  const note = omitted > 0 ? `<text class="graph-local-more" y="${14 - top}">${omitted} more not drawn</text>` : "";
  return (
    `<div class="${classes}"><svg viewBox="${-reach(incoming)} ${top} ${width} ${height}" width="${width}" ` +
    `height="${height}" role="group" aria-label="Documents related to ${escapeHtml(centre)}">` +
    drawCentre(centre) +
    drawSide(incoming, "in") +
    drawSide(outgoing, "out") +
    `${note}</svg></div>`
  );
}

function drawCentre(title: string): string {
  const lines = wrap(title, 2 * BORDER - 14, TITLE_SIZE, 3);
  const half = (lines.length * LINE) / 2 + 9;
  const text = lines.map((line, index) => `<text y="${21 - half + index * LINE}">${escapeHtml(line)}</text>`);
  return (
    `<g class="graph-local-centre"><title>${escapeHtml(title)}</title>` +
    `<rect x="${-BORDER}" y="${-half}" width="${2 * BORDER}" height="${2 * half}" rx="8"/>${text.join("")}</g>`
  );
}

/** All of a side's lines share two paths, and all of its arrowheads one, to keep pages small. */
function drawSide(neighbours: Neighbour[], side: keyof typeof SIDES): string {
  if (neighbours.length === 0) return "";
  const { direction, start, end } = SIDES[side];
  const bend = Math.round((start + end) / 2);
  let solid = "";
  let dashed = "";
  // Incoming lines meet at one arrowhead, and each outgoing line has its own.
  let arrows = side === "in" ? arrowhead(-BORDER - 1, 0) : "";
  let links = "";
  neighbours.forEach((neighbour, index) => {
    const y = (index - (neighbours.length - 1) / 2) * ROW;
    const curve = `M${start} 0C${bend} 0 ${bend} ${y} ${end} ${y}`;
    if (neighbour.inferred) dashed += curve;
    else solid += curve;
    if (side === "out") arrows += arrowhead(DOT - 7, y);
    links += drawNeighbour(neighbour, direction, y);
  });
  const solidPath = solid ? `<path d="${solid}"/>` : "";
  const dashedPath = dashed ? `<path stroke-dasharray="4 3" d="${dashed}"/>` : "";
  return `<g class="graph-local-${side}">${solidPath}${dashedPath}<path class="graph-arrow" d="${arrows}"/>${links}</g>`;
}

function arrowhead(x: number, y: number): string {
  return `M${x} ${y}l-7-3v6z`;
}

function drawNeighbour({ title, href, label }: Neighbour, direction: number, y: number): string {
  const short = shortenToWidth(title, TEXT_WIDTH, TITLE_SIZE);
  const tooltip = short === title ? "" : `<title>${escapeHtml(title)}</title>`;
  const x = direction * TEXT;
  return (
    `<a href="${escapeHtml(href)}">${tooltip}` +
    `<circle cx="${direction * DOT}" cy="${y}" r="4"/><text x="${x}" y="${y - 1}">${escapeHtml(short)} ` +
    `<tspan x="${x}" dy="14">${escapeHtml(shortenToWidth(label, TEXT_WIDTH, LABEL_SIZE))}</tspan></text></a>`
  );
}
