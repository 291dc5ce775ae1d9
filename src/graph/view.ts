// From what a reader has chosen (filters, a cluster, a document) to the scene that answers it.

import { count } from "../model/wording.js";
import { adjacency, neighbourhood } from "./adjacency.js";
import { findClusters, MOST_DOCUMENTS } from "./clusters.js";
import { clusterScene, documentScene, type Scene } from "./scene.js";
import type { Graph } from "./types.js";

export type Choice = {
  hiddenTypes: Set<string>;
  hiddenRelations: Set<string>;
  /** An index into the nodes. It wins over `cluster`, which is then the way back. */
  focus?: number;
  /** An index into the clusters, which do not change with the filters. */
  cluster?: number;
  expanded?: boolean;
};

type GraphView = { scene: Scene; title: string; summary: string; expandable?: boolean };

const FIRST_NEIGHBOURS = 60;

export function createViews(whole: Graph) {
  const all = [...whole.nodes.keys()];
  const topLevel = all.length > MOST_DOCUMENTS ? findClusters(whole, adjacency(whole), all) : [];
  const clusters = topLevel.flatMap((cluster) => [cluster, ...(cluster.parts ?? [])]);
  const clusterAt = (index: number | undefined) => (index === undefined ? undefined : clusters[index]);

  /** The choice one step further out, if there is one. */
  function wayBack({ focus, cluster }: Choice): Pick<Choice, "cluster"> | undefined {
    if (focus !== undefined) return { cluster };
    const opened = clusterAt(cluster);
    if (!opened) return undefined;
    const parent = clusters.findIndex(({ parts }) => parts?.includes(opened));
    return parent < 0 ? {} : { cluster: parent };
  }

  function viewOf({ hiddenTypes, hiddenRelations, focus, cluster, expanded }: Choice): GraphView {
    const shown = (node: number) => node === focus || !hiddenTypes.has(whole.nodes[node]?.type ?? "");
    const edges = whole.edges.filter(({ from, to, type }) => !hiddenRelations.has(type) && shown(from) && shown(to));
    const graph = { nodes: whole.nodes, edges };
    const neighbours = adjacency(graph);
    if (focus !== undefined) {
      const { members, omitted } = neighbourhood(neighbours, focus, expanded ? MOST_DOCUMENTS : FIRST_NEIGHBOURS);
      const omission = omitted > 0 ? `, ${count(omitted, "neighbour")} not drawn` : "";
      return {
        scene: documentScene(graph, neighbours, members, focus),
        title: `Near ${whole.nodes[focus]?.title}`,
        summary: count(members.length, "document") + omission,
        expandable: omitted > 0 && !expanded,
      };
    }
    const opened = clusterAt(cluster);
    const members = (opened?.members ?? all).filter(shown);
    const topTitle = members.length < all.length ? "Filtered graph" : "Whole graph";
    const title = opened?.title ?? topTitle;
    const summary = count(members.length, "document");
    if (members.length <= MOST_DOCUMENTS) return { scene: documentScene(graph, neighbours, members), title, summary };
    const scene = clusterScene(graph, opened?.parts ?? topLevel, shown);
    return { scene, title, summary: `${summary} in ${count(scene.marks.length, "cluster")}` };
  }

  return { clusters, clusterAt, viewOf, wayBack };
}
