// A page's place among the documents. Only its surroundings are listed, so a page's size is the same in any site.
import type { Document } from "../../model/document.js";
import { escapeHtml } from "../../model/html.js";
import type { RepoPath } from "../../model/paths.js";
import { count } from "../../model/wording.js";
import { ROUTES } from "../router.js";
import type { Page } from "./page.js";
import type { Section } from "./sections.js";

/** Up to this many documents, the whole tree is shown open. */
const SMALL_SITE = 40;
const WINDOW = 24;

export function hrefOfChild(page: Page, child: Section | Document): string {
  if (child.kind === "document") return page.to(page.router.entry(child.path));
  return page.to(child.path ? page.router.folder(child.path) : ROUTES.library);
}

/** The sections above a path, outermost first, without the root. */
function ancestors({ tree }: Page, path: RepoPath): Section[] {
  const found: Section[] = [];
  for (let above = tree.places.get(path)?.parent; above?.path; above = tree.places.get(above.path)?.parent)
    found.unshift(above);
  return found;
}

export function breadcrumbs(page: Page, path: RepoPath): { href: string; title: string }[] {
  return [
    { href: page.to(ROUTES.library), title: "Library" },
    ...ancestors(page, path).map((section) => ({ href: hrefOfChild(page, section), title: section.title })),
  ];
}

export function sidebar(page: Page, current: RepoPath): string {
  const { tree } = page;
  const trail = [...ancestors(page, current).map(({ path }) => path), current];
  const openAll = tree.readingOrder.length <= SMALL_SITE;

  function list(section: Section, depth: number): string {
    const place = tree.places.get(trail[depth] ?? section.path);
    const { children } = section;
    const size = openAll ? children.length : WINDOW;
    const first = Math.max(
      0,
      Math.min((place?.parent === section ? place.index : 0) - size / 2, children.length - size),
    );
    const more = (amount: number, word: string): string =>
      amount > 0 ? `<li><a class="more" href="${hrefOfChild(page, section)}">${count(amount, word, word)}</a>` : "";
    let html = `<ul>${more(first, "earlier")}`;
    for (const child of children.slice(first, first + size)) {
      const isSection = child.kind === "section";
      const open = isSection && (openAll || child.path === trail[depth]);
      const attributes = `${isSection ? ` class="section${open ? "" : " closed"}"` : ""}${child.path === current ? ' aria-current="page"' : ""}`;
      html += `<li><a href="${hrefOfChild(page, child)}"${attributes}>${escapeHtml(tree.titles.get(child.path) ?? child.title)}</a>${open ? list(child, depth + 1) : ""}`;
    }
    return `${html}${more(children.length - first - size, "more")}</ul>`;
  }
  return list(tree.root, 0);
}
