// Arranges a docs root's pages as its generator would.
import type { DocsRoot, NavItem } from "../../../model/docs-root.js";
import type { Document } from "../../../model/document.js";
import { isIndex } from "../../../model/names.js";
import { allItems } from "../../../model/nav-labels.js";
import { baseName, folderOf, markdownName, type RepoPath } from "../../../model/paths.js";
import type { Branch, Twig } from "./branch.js";
import { byFolder } from "./by-folder.js";
import type { Editions } from "./editions.js";
import { languageName } from "./languages.js";
import type { Unplaced } from "./unplaced.js";

/** A group that opens with a folder's index page is that page's line too, unless the page has a label of its own. */
function group(title: string, children: Twig[], firstLabel?: string): Branch[] {
  const [first] = children;
  if (!first) return [];
  const leads = first.kind === "document" && isIndex(first.path) && (firstLabel ?? title) === title;
  return [{ kind: "branch", title, lead: leads && children.length > 1 ? first : undefined, children }];
}

/** The list itself, and the page for an address that leads nowhere. */
const isMachinery = (root: DocsRoot, path: RepoPath): boolean =>
  root.sources.includes(path) || markdownName(path) === "404";

/** What the list leaves out follows it. A folder that is named as one of its groups ends that group instead. */
function followedBy(listed: readonly Twig[], others: readonly Twig[]): Twig[] {
  const twigs = [...listed];
  const places = new Map(listed.map(({ title }, at) => [title.toLowerCase(), at]));
  for (const other of others) {
    const at = places.get(other.title.toLowerCase()) ?? twigs.length;
    const namesake = twigs[at];
    if (namesake?.kind === "branch" && other.kind === "branch") {
      twigs[at] = { ...namesake, children: [...namesake.children, ...other.children] };
    } else twigs.push(other);
  }
  return twigs;
}

/** `own` are the root's documents. Its list may name others too. Each is taken from `unplaced`. */
export function byGenerator(root: DocsRoot, own: readonly Document[], editions: Editions, unplaced: Unplaced): Twig[] {
  const { main, translations, versions } = editions;
  const ownPaths = new Set(own.map(({ path }) => path));
  const named = new Set(allItems(root.nav).map(({ path }) => path));

  /** What the list names by itself has its place there, even where that comes later. */
  function takeFolder(folder: RepoPath): Twig[] {
    const documents = unplaced.takeWithin(folder, (path) => ownPaths.has(path) && !named.has(path));
    return byFolder(folder, documents, { folders: root.folders });
  }

  function takeEditions(folders: readonly RepoPath[], titleOf: (name: string) => string | undefined): Branch[] {
    return folders
      .map((folder): Branch => {
        const title = root.folders.get(folder)?.label ?? titleOf(baseName(folder)) ?? folder;
        return { kind: "branch", title, folder, children: takeFolder(folder) };
      })
      .filter(({ children }) => children.length > 0);
  }

  function takeItem({ label, path, children }: NavItem): Twig[] {
    const page = path === undefined ? undefined : unplaced.take(path);
    const inner = children.flatMap(takeItem);
    if (page && inner.length === 0) return [page];
    if (page)
      return [{ kind: "branch", title: label ?? page.label ?? page.title, lead: page, children: [page, ...inner] }];
    const all = path === undefined ? inner : [...inner, ...takeFolder(path)];
    return label ? group(label, all, children[0]?.label) : all;
  }

  // These are taken first, since a list may name the whole of the root's folder.
  const last = [
    ...group("Translations", takeEditions(translations, languageName)),
    ...group("Versions", takeEditions(versions, String)),
    ...unplaced.takeWithin(root.folder, (path) => ownPaths.has(path) && !named.has(path) && isMachinery(root, path)),
  ];
  const front = unplaced.takeWithin(main, (path) => isIndex(path) && folderOf(path) === main && !named.has(path));
  const listed = root.nav.flatMap(takeItem);
  const others = [...takeFolder(main), ...takeFolder(root.folder)];
  return [...front, ...followedBy(listed, others), ...last];
}
