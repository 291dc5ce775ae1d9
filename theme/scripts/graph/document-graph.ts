// The interactive document graph: joins the toolbar, canvas and legend to what the reader has chosen.

import { type Trail, trailTitle } from "../../../src/graph/clusters/parts.js";
import type { Mark, Scene } from "../../../src/graph/scene.js";
import { documentTypes } from "../../../src/graph/symbols.js";
import { shortenToWidth } from "../../../src/graph/text.js";
import type { Graph } from "../../../src/graph/types.js";
import { type Choice, createViews } from "../../../src/graph/view.js";
import { button, element } from "../elements.js";
import { addressHref, readAddress } from "./address.js";
import { createCanvas } from "./canvas.js";
import { createClusterTable } from "./cluster-table.js";
import { createFindBox } from "./find-box.js";
import { createLegend } from "./legend.js";
import { zoomButtons } from "./pan-zoom.js";
import { howToChoose } from "./tap-menu.js";

const BACK_WIDTH = 180;
const BACK_FONT_SIZE = 14;
const CLUSTER_HINT = "Choose a cluster to look inside. An arrow leads to the cluster that is referred to.";
const ALTERNATIVES = { more: "Show more", documents: "Show documents", clusters: "Show clusters" };

export function mountDocumentGraph(container: HTMLElement, graph: Graph, siteUrl: (url: string) => string): void {
  const { nodes } = graph;
  const { clusterAt, viewOf, wayBack } = createViews(graph);
  const types = documentTypes(graph);
  let choice = readAddress(nodes);
  let hint = "";

  const inCluster = (cluster: Trail = []) => ({ cluster, focus: undefined, expanded: false });
  const hrefOf = ({ node, cluster }: Mark): string =>
    node ? siteUrl(node.url) : addressHref(nodes, { ...choice, ...inCluster(cluster?.trail) });
  const openCluster = (mark: Mark) => go(inCluster(mark.cluster?.trail));
  const focusOn = (focus: number | undefined) => go({ focus, expanded: false });

  const status = element("p", { class: "graph-status", role: "status" });
  const caption = element("p", { class: "graph-caption" });
  const back = button("", () => go(inCluster(wayBack(choice)?.trail)), { class: "graph-button graph-back" });
  const more = button("", () => go({ expanded: !choice.expanded }), { class: "graph-button graph-more" });
  const legend = createLegend(graph, types, go);
  const table = createClusterTable(hrefOf, (mark) => {
    openCluster(mark);
    canvas.svg.focus({ preventScroll: true });
    container.scrollIntoView();
  });
  const canvas = createCanvas({
    types,
    hrefOf,
    onLight(mark) {
      if (mark) caption.replaceChildren(...described(mark.title, mark.detail));
      else caption.replaceChildren(hint);
    },
    onCluster: openCluster,
    onFocus: (mark) => focusOn(mark.node && nodes.indexOf(mark.node)),
  });

  function showButtons(alternative: keyof typeof ALTERNATIVES | undefined): void {
    const focused = document.activeElement;
    const outer = wayBack(choice);
    back.hidden = !outer;
    back.textContent = `← ${shortenToWidth(outer?.title ?? "", BACK_WIDTH, BACK_FONT_SIZE)}`;
    more.hidden = !alternative;
    more.textContent = alternative ? ALTERNATIVES[alternative] : "";
    if ([back, more].some((control) => control === focused && control.hidden)) canvas.svg.focus();
  }

  function render(): void {
    choice = readAddress(nodes);
    const { scene, title, summary, references, alternative } = viewOf(choice);
    const isGone = clusterAt(choice.cluster).trail.length < choice.cluster.length;
    const missing = choice.missing ?? (isGone ? trailTitle(choice.cluster) : undefined);
    showButtons(alternative);
    status.replaceChildren(...described(title, summary));
    if (missing) status.append(` (${missing} is not in the graph)`);
    hint = hintFor(scene, graph);
    caption.textContent = hint;
    legend.show(choice);
    table.show(scene.marks, references);
    canvas.show(scene);
    container.dataset.state = "rest";
  }

  function go(change: Partial<Choice>): void {
    history.pushState(null, "", addressHref(nodes, { ...choice, ...change }));
    render();
  }

  const findBox = createFindBox(nodes, focusOn);
  container.classList.add("graph-explorer");
  container.append(
    element("div", { class: "graph-toolbar" }, findBox, zoomButtons(canvas.controls)),
    element(
      "div",
      { class: "graph-frame" },
      element("div", { class: "graph-heading" }, back, status, more),
      canvas.svg,
      canvas.menu,
      caption,
    ),
    legend.root,
    table.root,
  );
  window.addEventListener("popstate", render);
  render();
}

function hintFor({ marks, links, clustered }: Scene, { nodes }: Graph): string {
  if (nodes.length === 0) return "There are no documents.";
  if (marks.length === 0) return "The filters hide every document.";
  const hasQuietLinks = links.some((link) => link.quiet);
  if (clustered) return hasQuietLinks ? `${CLUSTER_HINT} Weaker links are in the table below.` : CLUSTER_HINT;
  const action = howToChoose("document");
  return hasQuietLinks ? `${action} Weaker links show while one of their ends is lit.` : action;
}

function described(title: string, detail: string): (Node | string)[] {
  return [element("strong", {}, title), ` ${detail}`];
}
