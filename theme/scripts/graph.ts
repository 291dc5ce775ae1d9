// The graph page's bundle.
import type { Graph } from "../../src/graph/types.js";
import "./bridge.js";
import { mountDocumentGraph } from "./graph/document-graph.js";

const container = document.querySelector<HTMLElement>("[data-graph]");
if (container?.dataset.graph) {
  casefile
    .loadData<Graph>(container.dataset.graph)
    .then((graph) => mountDocumentGraph(container, graph, casefile.siteUrl));
}
