// The document graph's data, and its page. The layout is left to the browser.
import type { Graph } from "../../graph/types.js";
import type { Model } from "../../model/model.js";
import { folderOf } from "../../model/paths.js";
import { relationLabel } from "../../model/relations.js";
import { assetRoute, ROUTES, type Router } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

export function documentGraph({ documents, edges }: Model, router: Router): Graph {
  const indexes = new Map(documents.map(({ path }, index) => [path, index]));
  return {
    nodes: documents.map(({ title, path, id, type, domain }) => ({
      title,
      url: router.entry(path).url,
      id,
      type: type ?? "untyped",
      group: domain ?? (folderOf(path) || "top level"),
    })),
    edges: edges.flatMap(({ type, inferred, ...ends }) => {
      const [from, to] = [indexes.get(ends.from), indexes.get(ends.to)];
      if (from === undefined || to === undefined) return [];
      return { from, to, type, inferred, bridge: !inferred && documents[from]?.corpus !== documents[to]?.corpus };
    }),
  };
}

export function graphPage(page: Page): PageFrame {
  const { documents, outgoing, byPath } = page.model;
  const rows = documents.flatMap((document) => {
    const edges = (outgoing.get(document.path) ?? []).flatMap((edge) => {
      const other = byPath.get(edge.to);
      return other?.kind === "document"
        ? { title: other.title, label: edge.inferred ? "Links to" : relationLabel(edge.type, "outgoing") }
        : [];
    });
    return edges.length > 0 ? { ...page.link(document), edges } : [];
  });
  const main = renderTemplate("site/graph", {
    rows,
    data: ROUTES.graphData.url,
    script: page.to(assetRoute("graph.js")),
  });
  return { tab: "graph", title: "Graph", main };
}
