// The legend, whose entries are also the filters for document types and relations.
import { drawSampleLink, type LinkStyle } from "../../../src/graph/draw.js";
import { drawSymbol } from "../../../src/graph/symbols.js";
import type { Graph } from "../../../src/graph/types.js";
import type { Choice } from "../../../src/graph/view.js";
import { element, svgElement, unchecked } from "../elements.js";

type Hidden = Pick<Choice, "hiddenTypes" | "hiddenRelations">;

/** `show` sets the boxes, and `onChange` is told what a reader then hides. */
export function createLegend({ edges }: Graph, types: string[], onChange: (hidden: Hidden) => void) {
  const typeBoxes: HTMLInputElement[] = [];
  const relationBoxes: HTMLInputElement[] = [];

  function filter(value: string, boxes: HTMLInputElement[], ...content: (Node | string)[]): HTMLElement {
    const box = element("input", { type: "checkbox", value });
    boxes.push(box);
    return element("label", { class: "graph-filter" }, box, ...content);
  }

  function show({ hiddenTypes, hiddenRelations }: Hidden): void {
    for (const box of typeBoxes) box.checked = !hiddenTypes.has(box.value);
    for (const box of relationBoxes) box.checked = !hiddenRelations.has(box.value);
  }

  const typeFilters = types.map((type, index) => filter(type, typeBoxes, sample(drawSymbol(index, 5), -7, 14), type));
  const relationFilters = [...new Set(edges.map((edge) => edge.type))]
    .sort()
    .map((type) => filter(type, relationBoxes, type.replaceAll("_", " ")));
  const keys: HTMLElement[] = [];
  if (edges.some((edge) => !edge.inferred)) keys.push(key("declared", {}));
  if (edges.some((edge) => edge.inferred)) keys.push(key("inferred from prose", { inferred: true }));
  if (edges.some((edge) => edge.bridge)) keys.push(key("bridge between corpora", { bridge: true }));
  const rows = Object.entries({ Types: typeFilters, Relations: relationFilters, Lines: keys })
    .filter(([, entries]) => entries.length > 0)
    .flatMap(([name, entries]) => [
      element("span", { class: "graph-legend-name", "aria-hidden": "true" }, name),
      element("div", { role: "group", "aria-label": name }, ...entries),
    ]);
  const root = element("div", { class: "graph-legend" }, ...rows);
  root.addEventListener("change", () =>
    onChange({ hiddenTypes: new Set(unchecked(typeBoxes)), hiddenRelations: new Set(unchecked(relationBoxes)) }),
  );
  return { root, show };
}

function key(name: string, style: LinkStyle): HTMLElement {
  return element("span", { class: "graph-key" }, sample(drawSampleLink(style), 0, 28), name);
}

function sample(markup: string, left: number, width: number): SVGElement {
  const viewBox = `${left} -7 ${width} 14`;
  const svg = svgElement("svg", { viewBox, width: String(width), height: "14", "aria-hidden": "true" });
  svg.innerHTML = markup;
  return svg;
}
