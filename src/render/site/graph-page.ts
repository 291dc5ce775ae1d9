// The document graph's data, and its page. The layout is left to the browser.
import type { Graph, GraphNode } from "../../graph/types.js";
import type { Document } from "../../model/document.js";
import type { Model } from "../../model/model.js";
import { relationLabel } from "../../model/relations.js";
import { assetRoute, ROUTES, type Router } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { GraphRowView } from "../views/site.js";
import { ancestors } from "./navigation.js";
import type { Page } from "./page.js";
import type { SectionTree } from "./sections.js";
import type { PageFrame } from "./shell.js";

function nodeOf(
  router: Router,
  tree: SectionTree,
  { title, path, id, type, status, tags, domain }: Document,
): GraphNode {
  const sections = ancestors({ tree }, path).map((section) => section.title);
  return {
    title,
    url: router.entry(path).url,
    path,
    id,
    type: type ?? "untyped",
    status,
    // Left out where there are none, which keeps the data small.
    tags: tags.length > 0 ? tags : undefined,
    sections: domain ? [domain, ...sections] : sections,
  };
}

export function documentGraph(model: Model, router: Router, tree: SectionTree): Graph {
  const { documents } = model;
  const nodes = documents.map((document) => nodeOf(router, tree, document));
  const indexes = new Map(documents.map(({ path }, index) => [path, index]));
  const edges = [];
  for (const edge of model.edges) {
    const from = indexes.get(edge.from);
    const to = indexes.get(edge.to);
    if (from === undefined || to === undefined) continue;
    const bridge = !edge.inferred && documents[from]?.corpus !== documents[to]?.corpus;
    edges.push({ from, to, type: edge.type, inferred: edge.inferred, bridge });
  }
  return { nodes, edges };
}

function rowView(page: Page, document: Document): GraphRowView {
  const edges = [];
  for (const edge of page.model.outgoing.get(document.path) ?? []) {
    const other = page.model.byPath.get(edge.to);
    if (other?.kind !== "document") continue;
    edges.push({ title: other.title, label: edge.inferred ? "Links to" : relationLabel(edge.type, "outgoing") });
  }
  return { href: page.link(document).href, title: document.title, edges };
}

export function graphPage(page: Page): PageFrame {
  const rows = page.model.documents.map((document) => rowView(page, document));
  const main = renderTemplate("site/graph", {
    rows: rows.filter(({ edges }) => edges.length > 0),
    data: ROUTES.graphData.url,
    script: page.to(assetRoute("graph.js")),
  });
  return { tab: "graph", title: "Graph", main };
}
