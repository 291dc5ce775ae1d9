// From what a reader has chosen (filters, a cluster, a document) to the scene that answers it.

import { count } from "../model/wording.js";
import { adjacency, neighbourhood } from "./adjacency.js";
import { FEW_DOCUMENTS } from "./clusters/cluster.js";
import { follow, outerParts, type Part, type Trail, trailTitle } from "./clusters/parts.js";
import { type Reference, references } from "./clusters/references.js";
import { clusterTree } from "./clusters/tree.js";
import { clusterScene, documentScene, MOST_DOCUMENTS, type Scene } from "./scene.js";
import type { Graph } from "./types.js";

export type Choice = {
  hiddenTypes: ReadonlySet<string>;
  hiddenRelations: ReadonlySet<string>;
  /** An index into the nodes. It wins over `cluster`, which is then the way back. */
  focus?: number;
  /** Empty for the whole graph. Clusters do not change with the filters. */
  cluster: Trail;
  /** As many documents as a picture can hold, in place of clusters or of the nearest few. */
  expanded?: boolean;
};

type GraphView = {
  scene: Scene;
  title: string;
  summary: string;
  /** For each mark, where the marks are clusters. */
  references?: Reference[][];
  /** What the reader gets by changing `expanded`, where that makes a difference. */
  alternative?: "more" | "documents" | "clusters";
};

export function createViews(whole: Graph) {
  const root = clusterTree(whole);
  const clusterAt = (trail: Trail): Part => follow(root, trail);

  /** The cluster one step further out, if there is one. */
  function wayBack({ focus, cluster }: Choice): Part | undefined {
    const opened = clusterAt(cluster);
    return focus === undefined ? outerParts(root, opened).at(-1) : opened;
  }

  function viewOf({ hiddenTypes, hiddenRelations, focus, cluster, expanded }: Choice): GraphView {
    const shown = (node: number) => node === focus || !hiddenTypes.has(whole.nodes[node]?.type ?? "");
    const edges = whole.edges.filter(({ from, to, type }) => !hiddenRelations.has(type) && shown(from) && shown(to));
    const graph = { nodes: whole.nodes, edges };
    const neighbours = adjacency(graph);
    if (focus !== undefined) {
      const { members, omitted } = neighbourhood(neighbours, focus, expanded ? MOST_DOCUMENTS : FEW_DOCUMENTS);
      const omission = omitted > 0 ? `, ${count(omitted, "neighbour")} not drawn` : "";
      return {
        scene: documentScene(graph, neighbours, members, focus),
        title: `Near ${whole.nodes[focus]?.title}`,
        summary: count(members.length, "document") + omission,
        alternative: omitted > 0 && !expanded ? "more" : undefined,
      };
    }
    const opened = clusterAt(cluster);
    const members = opened.members.filter(shown);
    const topTitle = members.length < root.members.length ? "Filtered graph" : root.title;
    const title = trailTitle(opened.trail) || topTitle;
    const summary = count(members.length, "document");
    const isFew = members.length <= FEW_DOCUMENTS;
    const fits = members.length <= MOST_DOCUMENTS;
    if (isFew || (fits && expanded)) {
      const scene = documentScene(graph, neighbours, members);
      return { scene, title, summary, alternative: isFew ? undefined : "clusters" };
    }
    const scene = clusterScene(graph, opened, shown);
    const inClusters = `${summary} in ${count(scene.marks.length, "cluster")}`;
    return {
      scene,
      title,
      summary: inClusters,
      references: references(root, opened, scene.marks, edges),
      alternative: fits ? "documents" : undefined,
    };
  }

  return { clusterAt, viewOf, wayBack };
}
