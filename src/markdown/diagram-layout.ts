// Where Mermaid's own layout does not suit a page of prose: charts that are too wide for their text, and Sankey's flows.
import { LETTER_WIDTH } from "./svg/labels.js";

/** The room for a diagram in a column of prose, in pixels. */
const COLUMN_WIDTH = 620;
const PACKET_BITS = 32;
const GANTT_TEXT = 13;
const AXIS_TEXT = 12;
const SECTION_ROOM = { least: 50, most: 220, margin: 28 };
const AXIS_GAP = 14;

const SECTION = /^[ \t]*section[ \t]+(.*)/gm;
const AXIS_LABEL = /<text x="([-\d.]+)"([^>]*) font-size="10"([^>]*)>([^<]*)<\/text>/g;
const FLOWS_OVER_LABELS = /(<g class="node-labels".*)(<g class="links".*)(?=<\/svg>$)/s;
const BLENDING = ' style="mix-blend-mode:multiply"';

function roomForSections(source: string): number {
  const lines = [...source.matchAll(SECTION)].flatMap(([, name = ""]) => name.split(/<br ?\/?>/));
  const widths = lines.map((line) => line.length * GANTT_TEXT * LETTER_WIDTH + SECTION_ROOM.margin);
  return Math.round(Math.min(SECTION_ROOM.most, Math.max(SECTION_ROOM.least, ...widths)));
}

/** Settings for Mermaid, which those in the diagram itself outrank. */
export function layoutSettings(source: string) {
  const text = { fontSize: GANTT_TEXT, sectionFontSize: GANTT_TEXT, barHeight: 24 };
  return {
    gantt: { ...text, useWidth: COLUMN_WIDTH, leftPadding: roomForSections(source), rightPadding: 40 },
    packet: { bitWidth: Math.floor(COLUMN_WIDTH / PACKET_BITS) },
    // A treemap is ten nodes wide.
    treemap: { nodeWidth: COLUMN_WIDTH / 10 },
    wardley: { width: COLUMN_WIDTH },
  };
}

/** Mermaid has no setting for the size of these dates, and lets them overlap. Each line of the grid stays. */
function withReadableAxis(svg: string): string {
  let previous = Number.NEGATIVE_INFINITY;
  return svg.replace(AXIS_LABEL, (_label, x: string, before: string, after: string, date: string) => {
    if (Math.abs(Number(x) - previous) < date.length * AXIS_TEXT * LETTER_WIDTH + AXIS_GAP) return "";
    previous = Number(x);
    return `<text x="${x}"${before} font-size="${AXIS_TEXT}"${after}>${date}</text>`;
  });
}

/** Mermaid blends the flows into the labels, which on a dark surface turns both black. */
const withLabelsOnTop = (svg: string): string => svg.replace(FLOWS_OVER_LABELS, "$2$1").replaceAll(BLENDING, "");

const ADJUSTMENTS: Readonly<Record<string, (svg: string) => string>> = {
  gantt: withReadableAxis,
  sankey: withLabelsOnTop,
};

export const adjustLayout = (svg: string, diagramType: string): string => ADJUSTMENTS[diagramType]?.(svg) ?? svg;
