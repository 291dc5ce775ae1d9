// The task graph page's bundle.
import type { TaskGraph } from "../../src/graph/tasks/types.js";
import "./bridge.js";
import { mountTaskGraph } from "./graph/task-graph.js";

const container = document.querySelector<HTMLElement>("[data-task-graph]");
if (container?.dataset.taskGraph)
  casefile.loadData<TaskGraph>(container.dataset.taskGraph).then((graph) => mountTaskGraph(container, graph));
