// A page's place among the documents. Only its surroundings are listed, so a page's size is the same in any site.

import type { Document } from "../../model/document.js";
import { escapeHtml } from "../../model/html.js";
import { LIMITS } from "../../model/limits.js";
import type { RepoPath } from "../../model/paths.js";
import { count } from "../../model/wording.js";
import { ROUTES } from "../router.js";
import type { Html, PageLink } from "../views/parts.js";
import type { Page } from "./page.js";
import type { Section } from "./sections.js";

/** Up to this many documents, the whole tree is shown open. */
const SMALL_SITE = 40;
/** In a larger site, a section lists this many children, around the one that leads to the page. */
const MOST_SIBLINGS = 24;

export function hrefOfChild(page: Page, child: Section | Document): string {
  if (child.kind === "document") return page.to(page.router.entry(child.path));
  return page.to(child.path ? page.router.folder(child.path) : ROUTES.library);
}

/** The sections above a path, outermost first, without the root. */
export function ancestors({ tree }: Pick<Page, "tree">, path: RepoPath): Section[] {
  const found: Section[] = [];
  let above = tree.places.get(path)?.parent;
  while (above?.path) {
    found.unshift(above);
    above = tree.places.get(above.path)?.parent;
  }
  return found;
}

/** Each link grows with the page's depth, so a page very far down names only the innermost sections. */
const shownAncestors = (page: Page, path: RepoPath): Section[] => ancestors(page, path).slice(-LIMITS.shownLevels);

export function breadcrumbs(page: Page, path: RepoPath): PageLink[] {
  return [
    { href: page.to(ROUTES.library), title: "Library" },
    ...shownAncestors(page, path).map((section) => ({ href: hrefOfChild(page, section), title: section.title })),
  ];
}

/** Which of a section's children are listed. `onTrail` is the one that leads to the page, if any does. */
function listedRange({ tree }: Page, section: Section, onTrail: RepoPath | undefined): { start: number; end: number } {
  const place = onTrail === undefined ? undefined : tree.places.get(onTrail);
  const centre = place?.parent === section ? place.index : 0;
  const latestStart = section.children.length - MOST_SIBLINGS;
  const start = Math.max(0, Math.min(centre - MOST_SIBLINGS / 2, latestStart));
  return { start, end: start + MOST_SIBLINGS };
}

/** Such as "12 earlier", which leads to the section's own page. */
function linkToOthers(page: Page, section: Section, amount: number, word: string): Html {
  if (amount <= 0) return "";
  return `<li><a class="more" href="${hrefOfChild(page, section)}">${count(amount, word, word)}</a>`;
}

export function sidebar(page: Page, current: RepoPath): Html {
  const { tree } = page;
  const trail = [...shownAncestors(page, current).map(({ path }) => path), current];
  const top = ancestors(page, current).at(-LIMITS.shownLevels - 1) ?? tree.root;
  const showAll = tree.readingOrder.length <= SMALL_SITE;

  function line(target: Section | Document, title: string, classes: string, isCurrent: boolean): Html {
    const attributes = (classes && ` class="${classes}"`) + (isCurrent ? ' aria-current="page"' : "");
    return `<a href="${hrefOfChild(page, target)}"${attributes}>${escapeHtml(title)}</a>`;
  }

  function item(child: Section | Document, depth: number): Html {
    const isCurrent = child.path === current;
    if (child.kind === "document") return line(child, tree.titles.get(child.path) ?? child.title, "", isCurrent);
    const isOpen = (showAll && depth < LIMITS.shownLevels) || child.path === trail[depth];
    const classes = isOpen ? "section" : "section closed";
    const own = line(child.lead ?? child, child.title, classes, isCurrent || child.lead?.path === current);
    return isOpen ? own + list(child, depth + 1) : own;
  }

  function list(section: Section, depth: number): Html {
    const { children } = section;
    const { start, end } = showAll ? { start: 0, end: children.length } : listedRange(page, section, trail[depth]);
    let html = linkToOthers(page, section, start, "earlier");
    for (const child of children.slice(start, end)) {
      if (child === section.lead) continue;
      html += (child === tree.afterDocs ? '<li class="apart">' : "<li>") + item(child, depth);
    }
    html += linkToOthers(page, section, children.length - end, "more");
    return `<ul>${html}</ul>`;
  }

  return list(top, 0);
}
