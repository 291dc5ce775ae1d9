// The layers of one laid-out scene, repainted when the zoom or the lit mark changes.
import { drawLabel, drawLinks, drawMark } from "../../../src/graph/draw.js";
import { type Label, placeLabels, zoomed } from "../../../src/graph/labels.js";
import type { Disc, Layout } from "../../../src/graph/layout.js";
import type { Mark, Scene } from "../../../src/graph/scene.js";
import { escapeHtml } from "../../../src/model/html.js";
import { svgElement } from "../elements.js";

export type Picture = ReturnType<typeof createPicture>;

/** Tab reaches only the first mark, and arrow keys the others. */
function markAnchor(mark: Mark, index: number, href: string): SVGAElement {
  return svgElement("a", {
    class: mark.cluster ? "graph-cluster" : "graph-node",
    href,
    tabindex: index === 0 ? "0" : "-1",
    "aria-label": `${mark.title}, ${mark.detail}`,
    "data-mark": String(index),
  });
}

export function createPicture(scene: Scene, layout: Layout, types: string[], hrefOf: (mark: Mark) => string) {
  const hrefs = scene.marks.map(hrefOf);
  const marks = scene.marks.map((mark, index) => {
    const { radius } = layout.places[index] as Disc;
    const anchor = markAnchor(mark, index, hrefs[index] ?? "");
    anchor.innerHTML = `<circle class="graph-target" r="${radius + 6}"/>${drawMark(mark, radius, types)}`;
    return anchor;
  });
  const linkLayer = svgElement("g", { class: "graph-links", "aria-hidden": "true" });
  const litLayer = svgElement("g", { class: "graph-lit-links", "aria-hidden": "true" });
  const labelLayer = svgElement("g", { "aria-hidden": "true" });
  const root = svgElement("g", {}, linkLayer, litLayer, ...marks, labelLayer);
  const restingLinks = scene.links.filter((link) => !link.quiet);
  let current = layout;
  // What shows while no mark is lit.
  let restingLabels: Label[] = [];
  let labels = new Map<Label, Element>();
  let lit: number | undefined;

  /** A label that stays keeps its element, or a click that began on it would be lost. */
  function showLabels(next: Label[]): void {
    for (const [label, anchor] of labels) if (!next.includes(label)) anchor.remove();
    labels = new Map(next.map((label) => [label, labels.get(label) ?? addLabel(label)]));
  }

  function addLabel(label: Label): Element {
    const href = escapeHtml(hrefs[label.mark] ?? "");
    const markup = `<a href="${href}" tabindex="-1" data-mark="${label.mark}">${drawLabel(label)}</a>`;
    labelLayer.insertAdjacentHTML("beforeend", markup);
    return labelLayer.lastElementChild as Element;
  }

  function light(mark: number | undefined): void {
    lit = mark;
    const links = scene.links.filter(({ from, to }) => from === mark || to === mark);
    const ends = links.flatMap(({ from, to }) => [from, to]).sort((first, second) => first - second);
    const near = new Set(mark === undefined ? [] : [mark, ...ends]);
    root.classList.toggle("graph-dimmed", links.length > 0);
    for (const [index, anchor] of marks.entries()) anchor.classList.toggle("graph-lit", near.has(index));
    litLayer.innerHTML = drawLinks(scene, { ...current, shelf: undefined }, links);
    const pinned = [...labels.keys()].find((label) => label.mark === mark);
    showLabels(links.length > 0 ? placeLabels(scene, current, [...near], pinned) : restingLabels);
  }

  /** Everything is drawn in pixels and the zoom undone on the root, so text and lines keep their size. */
  function setScale(scale: number): void {
    current = zoomed(layout, scale);
    root.setAttribute("transform", `scale(${1 / scale})`);
    current.places.forEach(({ x, y, radius }, index) => {
      const growth = radius / (layout.places[index] as Disc).radius;
      marks[index]?.setAttribute("transform", `translate(${x} ${y}) scale(${growth})`);
    });
    linkLayer.innerHTML = drawLinks(scene, current, restingLinks);
    restingLabels = placeLabels(scene, current, [...marks.keys()]);
    showLabels([]);
    light(lit);
  }

  return { scene, layout, root, marks, light, setScale };
}
