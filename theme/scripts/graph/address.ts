// Keeps all that a reader has chosen in the query string, so that links, reloading and the Back button work.
import type { GraphNode } from "../../../src/graph/types.js";
import type { Choice } from "../../../src/graph/view.js";
import { urlWith } from "../query-string.js";

/** `missing` is a requested document that the graph does not hold. */
export function readAddress(nodes: readonly GraphNode[]): Choice & { missing?: string } {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("focus");
  // A link may hold the node's URL as it is, or encoded once more.
  const undecoded = /[?&]focus=([^&]*)/.exec(location.search)?.[1];
  const spellings = [wanted, undecoded];
  const focus = spellings.map((url) => nodes.findIndex((node) => node.url === url)).find((index) => index >= 0);
  return {
    focus,
    cluster: query.getAll("cluster"),
    hiddenTypes: new Set(query.getAll("hide-type")),
    hiddenRelations: new Set(query.getAll("hide-relation")),
    expanded: query.get("show") === "all",
    missing: wanted && focus === undefined ? wanted : undefined,
  };
}

export function addressHref(nodes: readonly GraphNode[], choice: Choice): string {
  const focused = choice.focus === undefined ? undefined : nodes[choice.focus];
  return urlWith({
    cluster: choice.cluster,
    focus: focused?.url,
    "hide-type": [...choice.hiddenTypes],
    "hide-relation": [...choice.hiddenRelations],
    show: choice.expanded ? "all" : undefined,
  });
}
