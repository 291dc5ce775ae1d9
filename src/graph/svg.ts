// A whole graph as one standalone SVG file: documents when they are few, clusters when they are many.
import { escapeHtml } from "../model/html.js";
import { count } from "../model/wording.js";
import { adjacency } from "./adjacency.js";
import { layOut } from "./clearest-layout.js";
import { follow } from "./clusters/parts.js";
import { clusterTree } from "./clusters/tree.js";
import { drawLabel, drawLinks, drawMark, drawSampleLink } from "./draw.js";
import { coordinates } from "./geometry.js";
import { LABEL_SIZE, placeLabels } from "./labels.js";
import type { Disc } from "./layout.js";
import { clusterScene, documentScene, MOST_DOCUMENTS, type Scene } from "./scene.js";
import { INSET, svgFile } from "./svg-file.js";
import { documentTypes, drawSymbol } from "./symbols.js";
import { textWidth } from "./text.js";
import type { Graph } from "./types.js";

const LEAST_WIDTH = 720;
const HEIGHT_TO_WIDTH = 0.62;
const LEGEND_ROW = 22;

export function graphSvg(graph: Graph, title: string): string {
  const neighbours = adjacency(graph);
  const members = [...graph.nodes.keys()];
  const scene =
    members.length > MOST_DOCUMENTS
      ? clusterScene(graph, follow(clusterTree(graph), []))
      : documentScene(graph, neighbours, members);
  // A file cannot reveal more labels on zooming, so it grows until they have room.
  const width = Math.max(LEAST_WIDTH, Math.round(Math.sqrt(scene.marks.length) * 240));
  const layout = layOut(scene, { width, height: Math.round(width * HEIGHT_TO_WIDTH) });
  const types = documentTypes(graph);
  const links = scene.links.filter((link) => !link.quiet);
  const marks = scene.marks.map((mark, index) => {
    const { x, y, radius } = layout.places[index] as Disc;
    const tooltip = escapeHtml(`${mark.title} (${mark.detail})`);
    return `<g transform="translate(${coordinates(x, y)})"><title>${tooltip}</title>${drawMark(mark, radius, types)}</g>`;
  });
  let summary = count(members.length, "document");
  if (scene.clustered) summary += ` in ${count(marks.length, "cluster")}`;
  summary += `, ${count(graph.edges.length, "relation")}`;
  if (links.length < scene.links.length) summary += ", only the strongest links are drawn";
  const legend = drawLegend(scene, types, width, layout.height + 16);
  const labels = placeLabels(scene, layout, [...marks.keys()]).map(drawLabel);
  const body = [drawLinks(scene, layout, links), ...marks, '<g class="graph-halo">', ...labels, "</g>", legend.markup];
  return svgFile({ title, summary, width, height: legend.bottom + 24, body: body.join("\n") });
}

function drawLegend({ clustered, links }: Scene, types: string[], width: number, top: number) {
  const entries = clustered ? [] : types.map((name, index) => ({ name, sample: drawSymbol(index, 5), indent: 12 }));
  const addLink = (name: string, sample: string) => entries.push({ name, sample, indent: 34 });
  if (links.some((link) => link.inferred)) addLink("inferred from prose", drawSampleLink({ inferred: true }));
  if (links.some((link) => link.bridge)) addLink("bridge between corpora", drawSampleLink({ bridge: true }));
  const left = INSET + 6;
  let x = left;
  let y = top;
  let markup = "";
  for (const { name, sample, indent } of entries) {
    const length = indent + Math.ceil(textWidth(name, LABEL_SIZE)) + 24;
    if (x + length > width) {
      x = left;
      y += LEGEND_ROW;
    }
    markup += `<g transform="translate(${x} ${y})">${sample}<text class="graph-note" x="${indent}" y="4">${escapeHtml(name)}</text></g>`;
    x += length;
  }
  return { markup, bottom: y };
}
