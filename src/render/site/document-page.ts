// A document's page.
import type { Document } from "../../model/document.js";
import { escapeHtml } from "../../model/html.js";
import { isSuperseded } from "../../model/in-force.js";
import { groupBy, unique } from "../../model/plain-data.js";
import type { Prose } from "../../model/prose.js";
import { openProposalsFor, successorsOf } from "../../validate/succession.js";
import { progressOf } from "../../validate/work-in-progress.js";
import { leadView, proseHtml } from "../prose.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { PageLink } from "../views/parts.js";
import type { ContentsItem } from "../views/site.js";
import { CONNECTIONS_HEADING, connectionsHtml } from "./connections.js";
import { filterQuery } from "./filters.js";
import { inProgressHtml } from "./in-progress.js";
import { breadcrumbs, sidebar } from "./navigation.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

/** The headings of the top two levels that the document uses. A lone `#` near the end does not count as a level. */
function contentsOf({ headings }: Prose): ContentsItem[] {
  const levels = [...groupBy(headings, ({ depth }) => depth)];
  const inUse = levels.filter(([, atLevel], order) => order === 0 || atLevel.length > 1);
  const top = Math.min(...inUse.map(([depth]) => depth));
  const listed = headings.filter(({ depth }) => depth <= top + 1);
  return listed.map(({ anchor, text, depth }) => ({ anchor, text, depth: Math.max(0, depth - top) }));
}

/** A built-in collection may have taken a label off the heading, as in "Proposal: Dark mode". */
function leadSaysTitle({ prose: { lead }, title, builtIn }: Document): boolean {
  return lead?.text === title || Boolean(builtIn && lead?.text.endsWith(`: ${title}`));
}

/** A home page's description is for search engines, and says again what its hero does. */
function ledesOf({ hero, title, summary }: Document): string[] {
  const taglines = hero?.lines.filter((line) => line !== title) ?? [];
  return taglines.length === 0 && summary ? [summary] : taglines;
}

/** Its status, and what a status may leave unsaid. */
function statesOf({ isDraft, builtIn, status }: Document): string[] {
  const states = [isDraft && "draft", builtIn?.isArchived && "archived", status];
  return unique(states.filter((state) => typeof state === "string"));
}

function linkInReadingOrder(page: Page, order: number): PageLink | undefined {
  const document = page.tree.readingOrder[order];
  return document && page.link(document);
}

/** `order` is the document's place in the reading order. */
export function documentPage(page: Page, document: Document, order: number): PageFrame {
  const { prose, path } = document;
  const isFront = page.route === ROUTES.overview;
  const title = isFront && document.isUntitled ? page.title : document.title;
  // Where the frontmatter's title and the opening heading differ, both are shown.
  const lead = leadView(prose, page);
  const leadAsTitle = leadSaysTitle(document) ? lead : undefined;
  const successors = new Set(successorsOf(page.model, document));
  const laterSuccessors = page.successorsInForce(document).filter((entry) => !successors.has(entry));
  const connections = connectionsHtml(page, document);
  const main = renderTemplate("site/document", {
    document,
    crumbs: isFront ? [] : breadcrumbs(page, path),
    titleHtml: leadAsTitle?.html ?? escapeHtml(title),
    titleAnchor: leadAsTitle?.anchor,
    subtitle: leadAsTitle ? undefined : lead,
    ledes: ledesOf(document),
    states: statesOf(document),
    boxes: progressOf(page.model, document),
    inProgress: isFront ? inProgressHtml(page) : "",
    tags: document.tags.map((tag) => ({ title: tag, href: page.to(ROUTES.library) + filterQuery("tag", tag) })),
    successors: [...successors].map(page.link),
    laterSuccessors: laterSuccessors.map(page.link),
    isSuperseded: isSuperseded(document),
    proposals: openProposalsFor(page.model, document).map(page.link),
    isPublic: page.isPublic,
    faults: document.diagnostics.filter(({ code }) => code === "frontmatter-invalid" || code === "file-unreadable"),
    body: proseHtml(prose, page),
    connections,
    sourceHref: page.sourceHref(path),
    previous: linkInReadingOrder(page, order - 1),
    next: linkInReadingOrder(page, order + 1),
  });
  const contents = contentsOf(prose);
  if (connections) contents.push(CONNECTIONS_HEADING);
  return {
    tab: isFront ? "overview" : "library",
    title,
    description: document.summary ?? prose.excerpt,
    source: path,
    main,
    sidebar: sidebar(page, path),
    contents,
  };
}
