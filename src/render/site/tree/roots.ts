// Tells the project's own documentation from the other docs roots, and says where the navigation shows each.

import { type DocsRoot, isWithin, rootOf } from "../../../model/docs-root.js";
import type { Document } from "../../../model/document.js";
import type { Model } from "../../../model/model.js";
import { baseName, folderOf, foldersAround, type RepoPath } from "../../../model/paths.js";
import { groupBy, rememberFor } from "../../../model/plain-data.js";
import { TOP, type Twig } from "./branch.js";
import { byFolder } from "./by-folder.js";
import { byGenerator } from "./by-generator.js";
import { type Editions, findEditions } from "./editions.js";
import type { Unplaced } from "./unplaced.js";

/** A root in such a folder is not the project's own documentation: it shows a use, tells news, or repeats it. */
const SIDE_FOLDERS = [
  "examples?|samples?|demos?|templates?|starters?|tests?|e2e|playgrounds?",
  "blog|news|src/pages",
  "[^/]*versioned_docs|i18n|archived?|\\.[^/]+",
];
const SIDE_FOLDER = new RegExp(`(?:^|/)(?:${SIDE_FOLDERS.join("|")})(?:/|$)`, "i");
/** Folders that a generator asks for, and that mean nothing to a reader. */
const PLUMBING = /^(?:src|content|docs|current|docusaurus-plugin-content-[\w-]+)$/;

interface FilledRoot {
  readonly root: DocsRoot;
  readonly documents: readonly Document[];
  /** An example, a blog, a translation or an old version. */
  readonly isSide: boolean;
  readonly editions: Editions;
}

/** A folder that its site serves in place of the root around it, such as `docs/en`, is one root with that. */
function joinedRoots(roots: readonly DocsRoot[]): DocsRoot[] {
  const servesFor = (inner: DocsRoot, outer: DocsRoot): boolean =>
    inner !== outer && inner.home === outer.home && inner.base === outer.base && isWithin(outer.folder, inner.folder);
  return roots
    .filter((root) => !roots.some((outer) => servesFor(root, outer)))
    .map((root) => {
      const inner = roots.filter((other) => servesFor(other, root));
      return { ...root, nav: [...inner, root].flatMap(({ nav }) => nav) };
    });
}

/** The roots that hold a document: the project's own before the others, and the larger before the smaller. */
const rankRoots = rememberFor((model: Model): FilledRoot[] => {
  const roots = joinedRoots(model.roots);
  const documentsIn = groupBy(model.documents, ({ path }) => rootOf(roots, path));
  const filled = roots.flatMap((root) => {
    const own = documentsIn.get(root);
    return own
      ? { root, documents: own, isSide: SIDE_FOLDER.test(root.folder), editions: findEditions(root, own) }
      : [];
  });
  const size = ({ documents }: FilledRoot): number => documents.length;
  return filled.sort((left, right) => Number(left.isSide) - Number(right.isSide) || size(right) - size(left));
});

export const mainRoot = (model: Model): FilledRoot | undefined => rankRoots(model).find(({ isSide }) => !isSide);

/** The examples, blog posts, translations and old versions. */
export function sideDocuments(model: Model): Set<Document> {
  const documentsOf = ({ documents, isSide, editions }: FilledRoot): readonly Document[] => {
    if (isSide) return documents;
    const folders = [...editions.translations, ...editions.versions];
    return documents.filter(({ path }) => folders.some((folder) => isWithin(folder, path)));
  };
  return new Set(rankRoots(model).flatMap(documentsOf));
}

/** `examples/shop/src/content/docs` is shown at `examples/shop`. */
function withoutPlumbing(folder: RepoPath): RepoPath {
  const above = folderOf(folder);
  return above && PLUMBING.test(baseName(folder)) ? withoutPlumbing(above) : folder;
}

/** The top of the navigation. The main root's pages are hoisted there, unless `docs.nav` titles a folder around them. */
export function arrangeAll(model: Model, unplaced: Unplaced): Twig[] {
  const mounted = new Map<RepoPath, Twig[]>();
  const leading = new Set<RepoPath>();
  for (const filled of rankRoots(model)) {
    const { root, documents, isSide, editions } = filled;
    const twigs = byGenerator(root, documents, editions, unplaced);
    if (twigs.length === 0) continue;
    const isTitled = model.config.docs.nav.some(({ path, title }) => title && isWithin(path, `${root.folder}/`));
    const hoisted = filled === mainRoot(model) ? TOP : withoutPlumbing(root.folder);
    const mount = isTitled ? root.folder : hoisted;
    mounted.set(mount, [...(mounted.get(mount) ?? []), ...twigs]);
    if (!isSide) for (const folder of [mount, ...foldersAround(mount)]) leading.add(folder);
  }
  const others = unplaced.takeWithin(TOP, () => true);
  return byFolder(TOP, others, { mounted, leading });
}
