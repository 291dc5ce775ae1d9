// The task graph page's bundle.
import "./bridge.js";
import { mountTaskGraph } from "./graph/task-graph.js";

globalThis.mountGraph = mountTaskGraph;
