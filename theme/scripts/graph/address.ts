// Keeps the open cluster and document in the query string, so that links and the browser's Back button work.
import type { GraphNode } from "../../../src/graph/types.js";
import type { Choice } from "../../../src/graph/view.js";
import { urlWith } from "../query-string.js";

export type Address = Pick<Choice, "focus" | "cluster">;

/** `missing` is a requested document that the graph does not hold. */
export function readAddress(nodes: readonly GraphNode[], clusterCount: number): Address & { missing?: string } {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("focus");
  // A link may hold the node's URL as it is, or encoded once more.
  const undecoded = /[?&]focus=([^&]*)/.exec(location.search)?.[1];
  const spellings = [wanted, undecoded];
  const focus = spellings.map((url) => nodes.findIndex((node) => node.url === url)).find((index) => index >= 0);
  const cluster = Number.parseInt(query.get("cluster") ?? "", 10);
  return {
    focus,
    cluster: cluster >= 0 && cluster < clusterCount ? cluster : undefined,
    missing: wanted && focus === undefined ? wanted : undefined,
  };
}

export function addressHref(nodes: readonly GraphNode[], { focus, cluster }: Address): string {
  const focused = focus === undefined ? undefined : nodes[focus];
  return urlWith({ cluster: cluster?.toString(), focus: focused?.url });
}
