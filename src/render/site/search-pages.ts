// What the search index is told about each page, now that the whole repository is known.

import { sourcesOfRoots } from "../../model/docs-root.js";
import { statusOf, typeOf } from "../../model/entries.js";
import { isNoLongerInForce, isSuperseded } from "../../model/in-force.js";
import { baseName, type RepoPath } from "../../model/paths.js";
import type { ListedPage } from "../../search/site-index.js";
import { successorsInForce } from "../../validate/succession.js";
import type { Site } from "./page.js";
import { sideDocuments } from "./tree/roots.js";

export function listSearchPages({ model, router }: Site, paths: Iterable<RepoPath>): ListedPage[] {
  const aside = sideDocuments(model);
  const navigations = sourcesOfRoots(model.roots);
  return [...paths].map((path) => {
    const { url } = router.entry(path);
    const entry = model.byPath.get(path);
    if (!entry) return { url, path, title: baseName(path), id: path, type: "code", isSidelined: true };
    const isDocument = entry.kind === "document";
    return {
      url,
      path,
      title: entry.title,
      id: entry.id,
      type: typeOf(entry),
      status: statusOf(entry),
      isSidelined: isDocument && (aside.has(entry) || navigations.has(path) || isNoLongerInForce(entry)),
      successors:
        isDocument && isSuperseded(entry) ? successorsInForce(model, entry).map(({ path }) => path) : undefined,
    };
  });
}
