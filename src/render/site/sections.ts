// The documents as a tree of sections, in reading order.

import { isWithin } from "../../model/docs-root.js";
import type { Document } from "../../model/document.js";
import type { Model } from "../../model/model.js";
import { fileTitle, pathTitle } from "../../model/names.js";
import { navLabels } from "../../model/nav-labels.js";
import { childPath, folderOf, foldersAround, type RepoPath } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import { sameName, slugOf } from "../../model/wording.js";
import { type Branch, documentsOf, TOP, type Twig } from "./tree/branch.js";
import { byConfig } from "./tree/by-config.js";
import { byFolder } from "./tree/by-folder.js";
import { arrangeAll, mainRoot } from "./tree/roots.js";
import { documentsByFolder, trackUnplaced } from "./tree/unplaced.js";

export interface Section {
  readonly kind: "section";
  /** Its folder, if it holds just what a folder does. Any other has a made-up path, such as `docs/#first-steps`. */
  readonly path: RepoPath;
  readonly isFolder: boolean;
  readonly title: string;
  /** The child that the section's own line in the navigation leads to. */
  readonly lead?: Document;
  readonly children: (Section | Document)[];
}

export interface SectionTree {
  readonly root: Section;
  /** All but the root. Each folder that holds a document has one, also where the navigation does not show it. */
  readonly sections: readonly Section[];
  readonly readingOrder: readonly Document[];
  /** The first child of the root that follows the main docs root's pages. */
  readonly afterDocs?: Section | Document;
  /** The documents' names in the navigation. */
  readonly titles: ReadonlyMap<RepoPath, string>;
  /** Where a document or section comes among its parent's children. */
  readonly places: ReadonlyMap<RepoPath, { readonly parent: Section; readonly index: number }>;
}

const topBranch = (children: readonly Twig[]): Branch => ({ kind: "branch", title: "", folder: TOP, children });

/** The innermost folder around all of them. */
function sharedFolder(documents: readonly Document[]): RepoPath {
  const around = foldersAround(documents[0]?.path ?? TOP);
  return around.find((folder) => documents.every(({ path }) => isWithin(folder, path))) ?? TOP;
}

/** Within the section "Tides", "Tides: tasks" is just "Tasks". */
function shortTitle({ path, title, isUntitled }: Document, parent: Branch): string {
  if (isUntitled) return parent.folder === folderOf(path) ? fileTitle(path) : pathTitle(path);
  const [, subject, initial = "", rest] = /^([^:]+): (.)(.*)$/.exec(title) ?? [];
  return parent.title && sameName(subject, parent.title) ? initial.toUpperCase() + rest : title;
}

/** A README, its translation and the docs' front page often open with the same heading. */
function unusedTitle(document: Document, parent: Branch, used: ReadonlySet<string>): string {
  const title = shortTitle(document, parent);
  return used.has(title.toLowerCase()) ? fileTitle(document.path) : title;
}

/** The place of the first child that follows the main root's pages. With no such root, there is none. */
function findAfterDocs(model: Model, top: Branch): number {
  const docs = new Set(mainRoot(model)?.documents);
  if (docs.size === 0) return top.children.length;
  return top.children.findLastIndex((twig) => documentsOf(twig).some((document) => docs.has(document))) + 1;
}

export function buildSections(model: Model): SectionTree {
  const { documents, roots, config } = model;
  const within = documentsByFolder(documents);
  const labels = navLabels(roots, config);
  const folderTitles = new Map(config.docs.nav.map(({ path, title }) => [path, title]));
  const sections = new Map<RepoPath, Section>();
  const copies = new Map<RepoPath, number>();
  const readingOrder: Document[] = [];
  const titles = new Map<RepoPath, string>();
  const places = new Map<RepoPath, { parent: Section; index: number }>();

  function freePath(folder: RepoPath, title: string): RepoPath {
    const wanted = childPath(folder, `#${slugOf(title, "-")}`);
    const copy = (copies.get(wanted) ?? 0) + 1;
    copies.set(wanted, copy);
    const path = copy === 1 ? wanted : (`${wanted}#${copy}` as RepoPath);
    return within.has(path) ? freePath(folder, title) : path;
  }

  function openSection(branch: Branch): Section {
    const held = documentsOf(branch);
    const folder = branch.folder ?? sharedFolder(held);
    const isWhole = held.length === within.get(folder)?.length && held.every(({ path }) => isWithin(folder, path));
    const childIsFolder = branch.children.some((child) => child.kind === "branch" && child.folder === folder);
    const isFolder = isWhole && !childIsFolder && !sections.has(folder);
    const title = ((isFolder || branch.folder) && folderTitles.get(folder)) || branch.title;
    const path = isFolder ? folder : freePath(folder, title);
    const section: Section = { kind: "section", path, isFolder, title, lead: branch.lead, children: [] };
    sections.set(path, section);
    return section;
  }

  function addShown(branch: Branch): Section {
    const parent = openSection(branch);
    const used = new Set<string>();
    for (const [index, twig] of branch.children.entries()) {
      const child = twig.kind === "branch" ? addShown(twig) : twig;
      parent.children.push(child);
      places.set(child.path, { parent, index });
      if (child.kind === "section") continue;
      readingOrder.push(child);
      const title = labels.get(child.path) ?? child.label ?? unusedTitle(child, branch, used);
      titles.set(child.path, title);
      used.add(title.toLowerCase());
    }
    return parent;
  }

  /** A link may lead to a folder whose documents the navigation has spread or hoisted. */
  function addFolder(twig: Twig): Section | Document {
    if (twig.kind === "document") return twig;
    const known = sections.get(twig.folder ?? TOP);
    const section = known ?? openSection(twig);
    for (const child of twig.children.map(addFolder)) if (!known) section.children.push(child);
    return section;
  }

  const top = byConfig(topBranch(arrangeAll(model, trackUnplaced(within))), config.docs.nav);
  const root = addShown(top);
  const afterDocs = root.children[findAfterDocs(model, top)];
  if (roots.length > 0) addFolder(topBranch(byFolder(TOP, documents)));
  sections.delete(root.path);
  return { root, sections: [...sections.values()], readingOrder, afterDocs, places, titles };
}

/** The same tree, with each document as `model` now has it. */
export function withDocumentsOf({ byPath }: Model, tree: SectionTree): SectionTree {
  const documentNow = (document: Document): Document => byPath.get(document.path) as Document;
  const childNow = (child: Section | Document) => (child.kind === "section" ? sectionNow(child) : documentNow(child));
  const sectionNow: (section: Section) => Section = rememberFor((section: Section) => ({
    ...section,
    lead: section.lead && documentNow(section.lead),
    children: section.children.map(childNow),
  }));
  const places = new Map<RepoPath, { parent: Section; index: number }>();
  for (const [path, { parent, index }] of tree.places) places.set(path, { parent: sectionNow(parent), index });
  return {
    root: sectionNow(tree.root),
    sections: tree.sections.map(sectionNow),
    readingOrder: tree.readingOrder.map(documentNow),
    afterDocs: tree.afterDocs && childNow(tree.afterDocs),
    titles: tree.titles,
    places,
  };
}
