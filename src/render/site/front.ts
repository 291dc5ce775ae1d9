// The site's name, and the document that opens it.
import { MANIFESTS } from "../../model/code.js";
import type { Document } from "../../model/document.js";
import type { Model } from "../../model/model.js";
import { folderOf, isReadme, type RepoPath } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import { parsePackage } from "../../parse/package-manifest.js";
import { textIn } from "../../parse/source.js";
import { routeEntries } from "../router.js";
import type { SiteInputs } from "./site.js";
import { mainRoot } from "./tree/roots.js";

/** Where forges look for a repository's own README, in order. They look in `docs` last. */
const README_PLACES = [/^readme/i, /^[^/]+$/, /^\.github\/[^/]+$/];

/** What a page may be called that says nothing of the project. */
const PAGE_WORD = /^(?:home|index|readme|welcome|overview|introduction|getting started|docs|documentation)$/i;
/** What a workspace's name says of its shape, as in `tides-monorepo`. */
const WORKSPACE_WORD = /(?:^|[-_.])(?:mono-?repo|root|workspaces?|repo|project|packages|main|src|source)$/i;

function mainIndex(model: Model, readmes: readonly Document[]): Document | undefined {
  const folder = mainRoot(model)?.editions.main;
  return readmes.find(({ path }) => folderOf(path) === folder);
}

export function findReadme(model: Model): Document | undefined {
  const readmes = model.documents.filter(({ path }) => isReadme(path));
  for (const place of README_PLACES) {
    const found = readmes.find(({ path }) => place.test(path));
    if (found) return found;
  }
  // Beside a docs root, `docs/README.md` tells how to build the site.
  return mainIndex(model, readmes) ?? readmes.find(({ path }) => folderOf(path) === "docs");
}

/** In a site without tasks, the README is the front page. */
export const frontDocument = (model: Model): Document | undefined =>
  model.tasks.length === 0 ? findReadme(model) : undefined;

/** Both the pages and the search index need these, and the index is begun first. */
export const entryRoutesOf = rememberFor(({ model, code }: SiteInputs) =>
  routeEntries(model, [...(code?.files.keys() ?? [])], frontDocument(model)?.path),
);

/** `@acme/tides-monorepo` and `example.com/acme/tides/v2` give "tides", and `@tides/root` does too. */
function projectName(packageName: string): string | undefined {
  const parts = packageName.replace(/^@|\/v\d+$/g, "").split("/");
  return parts.map((part) => part.replace(WORKSPACE_WORD, "").trim()).findLast(Boolean);
}

function nameInManifest(read: SiteInputs["readListed"]): string | undefined {
  for (const [file, ecosystem] of MANIFESTS) {
    const text = textIn(read, file as RepoPath);
    const stated = text && parsePackage(ecosystem, text).name;
    const name = stated && projectName(stated);
    if (name) return name;
  }
  return undefined;
}

/** Never the checkout's folder name: the same files give the same site anywhere. */
export function siteTitle({ model, readListed, isPublic }: SiteInputs, readme: Document | undefined): string {
  const { docs, name } = model.config;
  const main = mainRoot(model);
  const ofFront = readme && !readme.isUntitled && !PAGE_WORD.test(readme.title) ? readme.title : undefined;
  // The title of a root's own front page is often a slogan.
  const isRootPage = readme !== undefined && main?.documents.includes(readme);
  const ofDocs = isRootPage ? (main?.root.title ?? ofFront) : (ofFront ?? main?.root.title);
  // A manifest is not published, and may hold a name that is not public yet.
  return docs.title ?? name ?? ofDocs ?? (isPublic ? undefined : nameInManifest(readListed)) ?? "Documentation";
}
