// Starts either graph once its script and its data are there. It is part of every page's script, so it can say if they are not.
import { button, element } from "./elements.js";
import { loadData, loadScript } from "./site-data.js";

declare global {
  /** Set by the graph's own script. */
  var mountGraph: ((container: HTMLElement, data: never) => void) | undefined;
}

const GRAPHS = [
  { attribute: "data-graph", script: "assets/graph.js" },
  { attribute: "data-task-graph", script: "assets/task-graph.js" },
];

async function start(container: HTMLElement, script: string, dataPath: string): Promise<void> {
  const loads = [loadData<never>(dataPath), globalThis.mountGraph ? undefined : loadScript(script)];
  const [data] = await Promise.all(loads).catch(() => []);
  const isRetry = container.hasChildNodes();
  if (data && globalThis.mountGraph) {
    container.replaceChildren();
    globalThis.mountGraph(container, data as never);
    if (isRetry) container.querySelector("svg")?.focus();
    return;
  }
  const message = isRetry ? "The graph still could not be loaded." : "The graph could not be loaded.";
  const retry = button("Try again", () => start(container, script, dataPath));
  container.replaceChildren(element("p", { class: "graph-failure", role: "alert" }, message, retry));
  if (isRetry) retry.focus();
}

document.addEventListener("DOMContentLoaded", () => {
  for (const { attribute, script } of GRAPHS) {
    const container = document.querySelector<HTMLElement>(`[${attribute}]`);
    if (container) start(container, script, container.getAttribute(attribute) ?? "");
  }
});
