// A document's page.

import type { Document } from "../../model/document.js";
import { escapeHtml } from "../../model/html.js";
import { successorsOf } from "../../validate/health.js";
import { proseHtml } from "../prose.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import { connectionsHtml } from "./connections.js";
import { breadcrumbs, sidebar } from "./navigation.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

/** `order` is the document's place in the reading order. */
export function documentPage(page: Page, document: Document, order: number): PageFrame {
  const { prose, path } = document;
  const { lead } = prose;
  const isFront = page.route === ROUTES.overview;
  const neighbour = (offset: number) => {
    const other = page.tree.readingOrder[order + offset];
    return other && page.link(other);
  };
  // Where the frontmatter's title and the opening heading differ, both are shown.
  const leadIsTitle = lead?.text === document.title;
  const leadHtml = lead && proseHtml(prose, page, lead.html);
  const connections = connectionsHtml(page, document);
  const top = Math.min(...new Set(prose.headings.map(({ depth }) => depth)));
  const main = renderTemplate("site/document", {
    document,
    crumbs: isFront ? [] : breadcrumbs(page, path),
    titleHtml: leadIsTitle ? leadHtml : escapeHtml(document.title),
    titleAnchor: leadIsTitle ? lead.anchor : "",
    subtitle: lead && !leadIsTitle && { anchor: lead.anchor, html: leadHtml },
    successors: successorsOf(page.model, document).map(page.link),
    isPublic: page.isPublic,
    filterHref: (facet: string, value: string) =>
      `${page.to(ROUTES.library)}?${facet}=${encodeURIComponent(value.toWellFormed())}`,
    faults: document.diagnostics.filter(({ code }) => code === "frontmatter-invalid" || code === "file-unreadable"),
    body: proseHtml(prose, page),
    connections,
    previous: neighbour(-1),
    next: neighbour(1),
    sourceHref: page.sourceHref(path),
  });
  return {
    tab: isFront ? "overview" : "library",
    title: document.title,
    description: document.summary ?? prose.excerpt,
    source: path,
    main,
    sidebar: sidebar(page, path),
    contents: [
      ...prose.headings
        .filter(({ depth }) => depth <= top + 1)
        .map((heading) => ({ ...heading, depth: heading.depth - top })),
      ...(connections ? [{ anchor: "cf:connections", text: "Connections", depth: 0 }] : []),
    ],
  };
}
