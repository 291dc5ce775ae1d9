// The page that lists one folder's documents.
import { count, shorten } from "../../model/wording.js";
import { renderTemplate } from "../templates.js";
import { breadcrumbs, hrefOfChild, sidebar } from "./navigation.js";
import type { Page } from "./page.js";
import type { Section } from "./sections.js";
import type { PageFrame } from "./shell.js";

const documentsIn = (section: Section): number =>
  section.children.reduce((sum, child) => sum + (child.kind === "section" ? documentsIn(child) : 1), 0);

export function sectionItems(page: Page, section: Section) {
  return section.children.map((child) =>
    child.kind === "section"
      ? {
          href: hrefOfChild(page, child),
          title: child.title,
          note: count(documentsIn(child), "document"),
          section: true,
        }
      : { ...page.link(child), note: shorten(child.summary ?? child.prose.excerpt, 160) },
  );
}

export function sectionPage(page: Page, section: Section): PageFrame {
  const main = renderTemplate("site/section", {
    title: section.title,
    path: section.path,
    crumbs: breadcrumbs(page, section.path),
    items: sectionItems(page, section),
  });
  return { tab: "library", title: section.title, main, sidebar: sidebar(page, section.path) };
}
