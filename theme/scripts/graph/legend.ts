// The legend, whose entries are also the filters for document types and relations.
import { drawSampleLink, type LinkStyle } from "../../../src/graph/draw.js";
import { drawSymbol } from "../../../src/graph/symbols.js";
import type { Graph } from "../../../src/graph/types.js";
import type { Choice } from "../../../src/graph/view.js";
import { element, svgElement } from "../elements.js";

/** Keeps the hidden sets of `choice` up to date, and calls `onChange` after each change. */
export function createLegend({ edges }: Graph, types: string[], choice: Choice, onChange: () => void): HTMLElement {
  function filter(value: string, hidden: Set<string>, ...content: (Node | string)[]): HTMLElement {
    const box = element("input", { type: "checkbox", value, checked: "" });
    box.addEventListener("change", () => {
      if (box.checked) hidden.delete(value);
      else hidden.add(value);
      onChange();
    });
    return element("label", { class: "graph-filter" }, box, ...content);
  }

  const typeFilters = types.map((type, index) =>
    filter(type, choice.hiddenTypes, sample(drawSymbol(index, 5), -7, 14), type),
  );
  const relationFilters = [...new Set(edges.map((edge) => edge.type))]
    .sort()
    .map((type) => filter(type, choice.hiddenRelations, type.replaceAll("_", " ")));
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
  return element("div", { class: "graph-legend" }, ...rows);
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
