// What the search index is told about each page, now that the whole repository is known.

import { sourcesOfRoots } from "../../model/docs-root.js";
import { statusOf, typeOf } from "../../model/entries.js";
import { isNoLongerInForce, isSuperseded } from "../../model/in-force.js";
import { compareText } from "../../model/order.js";
import { baseName } from "../../model/paths.js";
import type { ListedPage } from "../../search/site-index.js";
import { successorsInForce } from "../../validate/succession.js";
import { routeIn } from "../router.js";
import { entryRoutesOf } from "./front.js";
import type { SiteInputs } from "./site.js";
import { sideDocuments } from "./tree/roots.js";

/** In the order of their addresses. */
export function listSearchPages(inputs: SiteInputs): ListedPage[] {
  const { model, pageIndexes } = inputs;
  const routes = entryRoutesOf(inputs);
  const aside = sideDocuments(model);
  const navigations = sourcesOfRoots(model.roots);
  const pages = [...pageIndexes.keys()].map((path): ListedPage => {
    const { url } = routeIn(routes, path);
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
  return pages.sort((left, right) => compareText(left.url, right.url));
}
