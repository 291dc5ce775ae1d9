// The graph page's bundle.
import "./bridge.js";
import { mountDocumentGraph } from "./graph/document-graph.js";

globalThis.mountGraph = (container, graph) => mountDocumentGraph(container, graph, casefile.siteUrl);
