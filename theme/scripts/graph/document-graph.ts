// The interactive document graph: joins the toolbar, canvas and legend to what the reader has chosen.
import type { Mark, Scene } from "../../../src/graph/scene.js";
import { documentTypes } from "../../../src/graph/symbols.js";
import { shortenToWidth } from "../../../src/graph/text.js";
import type { Graph } from "../../../src/graph/types.js";
import { type Choice, createViews } from "../../../src/graph/view.js";
import { button, element } from "../elements.js";
import { type Address, addressHref, readAddress } from "./address.js";
import { createCanvas } from "./canvas.js";
import { createFindBox } from "./find-box.js";
import { createLegend } from "./legend.js";
import { zoomButtons } from "./pan-zoom.js";

const BACK_WIDTH = 180;
const BACK_FONT_SIZE = 14;

export function mountDocumentGraph(container: HTMLElement, graph: Graph, siteUrl: (url: string) => string): void {
  const { nodes } = graph;
  const { clusters, clusterAt, viewOf, wayBack } = createViews(graph);
  const types = documentTypes(graph);
  const choice: Choice = { hiddenTypes: new Set(), hiddenRelations: new Set() };
  const clusterOf = (mark: Mark) => mark.cluster && clusters.indexOf(mark.cluster);
  let hint = "";

  const status = element("p", { class: "graph-status", role: "status" });
  const caption = element("p", { class: "graph-caption" });
  const back = button("", () => go(wayBack(choice) ?? {}), {
    class: "graph-button graph-back",
  });
  const more = button("Show more", () => render({ expanded: true }), { class: "graph-button graph-more" });
  const canvas = createCanvas({
    types,
    hrefOf: (mark) => (mark.node ? siteUrl(mark.node.url) : addressHref(nodes, { cluster: clusterOf(mark) })),
    onLight(mark) {
      if (mark) caption.replaceChildren(...described(mark.title, mark.detail));
      else caption.replaceChildren(hint);
    },
    onCluster: (mark) => go({ cluster: clusterOf(mark) }),
    onFocus: (mark) => go({ cluster: choice.cluster, focus: mark.node && nodes.indexOf(mark.node) }),
  });

  function render(change: Partial<Choice> = {}): void {
    Object.assign(choice, change);
    const { scene, title, summary, expandable } = viewOf(choice);
    const focused = document.activeElement;
    const outer = wayBack(choice);
    back.hidden = !outer;
    const outerTitle = clusterAt(outer?.cluster)?.title ?? "Whole graph";
    back.textContent = `← ${shortenToWidth(outerTitle, BACK_WIDTH, BACK_FONT_SIZE)}`;
    more.hidden = !expandable;
    if ([back, more].some((control) => control === focused && control.hidden)) canvas.svg.focus();
    status.replaceChildren(...described(title, summary));
    hint = hintFor(scene, graph);
    caption.textContent = hint;
    canvas.show(scene);
    container.dataset.state = "rest";
  }

  function go(address: Address): void {
    history.pushState(null, "", addressHref(nodes, address));
    followAddress();
  }

  function followAddress(): void {
    const { focus, cluster, missing } = readAddress(nodes, clusters.length);
    render({ focus, cluster, expanded: false });
    if (missing) status.append(` (${missing} is not in the graph)`);
  }

  const findBox = createFindBox(nodes, (focus) => go({ focus }));
  container.classList.add("graph-explorer");
  container.append(
    element("div", { class: "graph-toolbar" }, findBox, zoomButtons(canvas.controls)),
    element(
      "div",
      { class: "graph-frame" },
      element("div", { class: "graph-heading" }, back, status, more),
      canvas.svg,
      caption,
    ),
    createLegend(graph, types, choice, render),
  );
  window.addEventListener("popstate", followAddress);
  followAddress();
}

function hintFor({ marks, links, clustered }: Scene, { nodes }: Graph): string {
  if (nodes.length === 0) return "There are no documents.";
  if (marks.length === 0) return "The filters hide every document.";
  const action = clustered
    ? "Choose a cluster to see its documents."
    : "Choose a document to open it, or Shift-click for its neighbourhood.";
  return links.some((link) => link.quiet) ? `${action} Weaker links show on hover or focus.` : action;
}

function described(title: string, detail: string): (Node | string)[] {
  return [element("strong", {}, title), ` ${detail}`];
}
