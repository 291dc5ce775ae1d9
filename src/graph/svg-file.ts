// The frame of a standalone SVG file.

import { escapeHtml } from "../model/html.js";
import { GRAPH_MARK } from "../model/report-stamp.js";
import { SVG_STYLES } from "./svg-styles.js";
import { shortenToWidth } from "./text.js";

export const INSET = 18;
const HEADER = 64;
// biome-ignore lint/suspicious/noControlCharactersInRegex: one of these in a title would make the file unreadable.
const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g;

interface SvgContent {
  readonly title: string;
  readonly summary: string;
  readonly width: number;
  /** Of the body alone. */
  readonly height: number;
  readonly body: string;
}

export function svgFile({ title, summary, width, height: bodyHeight, body }: SvgContent): string {
  const height = HEADER + bodyHeight;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img">${GRAPH_MARK}`,
    `<title>${escapeHtml(title)}</title><style>${SVG_STYLES}</style>`,
    `<rect class="graph-page" width="${width}" height="${height}"/>`,
    `<text class="graph-title" x="${INSET}" y="32">${escapeHtml(shortenToWidth(title, width - 2 * INSET, 20))}</text>`,
    `<text class="graph-note" x="${INSET}" y="52">${summary}</text>`,
    `<g transform="translate(0 ${HEADER})">${body}</g></svg>\n`,
  ]
    .join("\n")
    .replace(NOT_XML, "\ufffd");
}
