// One generator's site: the roots that share a configuration, and the address of each of its files.
import { below, type DocsRoot, rootOf } from "../../model/docs-root.js";
import type { Addressing } from "../../model/generator-columns.js";
import { GENERATORS } from "../../model/generators.js";
import type { Entry } from "../../model/model.js";
import { baseName, childPath, foldersAround, isPage, type RepoPath } from "../../model/paths.js";
import { groupBy, lazy, remember } from "../../model/plain-data.js";
import { type Shortlist, shortlistOf } from "../../model/shortlist.js";
import type { ReadListed } from "../../model/source.js";
import { addressKey, joinUrl, pageAddress } from "../../parse/roots/addresses.js";
import { rewriter } from "../../parse/roots/patterns.js";
import type { FileIndex } from "../file-index.js";
import { inLanguageOf } from "./translations.js";

/** What sites are made from. */
export interface Contents {
  readonly roots: readonly DocsRoot[];
  readonly files: FileIndex;
  readonly byPath: ReadonlyMap<RepoPath, Entry>;
  readonly read: ReadListed;
}

export interface Site extends Contents {
  readonly rules: Addressing;
  /** Each page's address. Pages that are code, such as `src/pages/team.tsx`, are among them. */
  readonly addresses: ReadonlyMap<RepoPath, string>;
  /** The folders whose files are served as they are, each with its address. */
  readonly served: readonly { readonly folder: RepoPath; readonly base: string }[];
  /** A page and its translations may share an address, so the page that links to it has a say. */
  pageAt(url: string, from: RepoPath): RepoPath | undefined;
  /** Of the last parts of the addresses that lie right below this one, which is a key with a slash after it. */
  namesIn(folder: string): Shortlist;
  /** Whether any page lies below this key. */
  hasPagesBelow(key: string): boolean;
  pagesNamed(name: string): readonly RepoPath[];
  /** Whether a file is a program that draws a page. */
  isRoute(path: RepoPath): boolean;
  hasPlugin(name: RegExp): boolean;
}

/** A page, as its site knows it. */
export interface Place {
  readonly file: RepoPath;
  readonly site: Site;
  readonly root: DocsRoot;
}

const ROUTE_ENDING = /\.(?:[jt]sx?|astro|html)$/;
/** Pages that we do not read, of which a generator or its plugins make pages. */
const OTHER_PAGE_ENDING = /\.(?:mdoc|ipynb)$/;

function* addressesOf(contents: Contents, first: DocsRoot): Generator<[RepoPath, string]> {
  const { roots, files, byPath } = contents;
  for (const root of roots) {
    const rewrite = rewriter(root.rewrites);
    for (const path of files.within(root.folder)) {
      const asPage = path.replace(OTHER_PAGE_ENDING, ".md");
      if (!isPage(asPage) || rootOf(roots, path) !== root) continue;
      const entry = byPath.get(files.follow(path));
      const document = entry?.kind === "document" ? entry : undefined;
      yield [path, pageAddress(root, rewrite(below(root.folder, asPage)), document)];
    }
  }
  const { routes } = GENERATORS[first.generator].addressing;
  if (!routes) return;
  const folder = childPath(first.home, routes);
  for (const path of files.within(folder)) {
    const route = below(folder, path).replace(ROUTE_ENDING, "");
    if (ROUTE_ENDING.test(path)) yield [path, joinUrl(first.siteBase, route).replace(/\/index$/, "/")];
  }
}

/** The further addresses of the pages that stand in for another version's. */
function* standIns(roots: readonly DocsRoot[], addresses: Site["addresses"]): Generator<[RepoPath, string]> {
  if (!roots.some(({ standsInAt }) => standsInAt?.length)) return;
  for (const [path, address] of addresses) {
    const { base = "", standsInAt = [] } = rootOf(roots, path) ?? {};
    for (const other of standsInAt) yield [path, other + address.slice(base.length)];
  }
}

function indexSite(contents: Contents, first: DocsRoot): Site {
  const { roots } = contents;
  const rules = GENERATORS[first.generator].addressing;
  const addresses = new Map(addressesOf(contents, first));
  const keyOf = (url: string): string => addressKey(rules.ignoresCase ? url.toLowerCase() : url).normalize("NFC");
  const pages = groupBy([...addresses, ...standIns(roots, addresses)], ([, address]) => keyOf(address));
  const byFolder = lazy(() => groupBy(pages.keys(), (key) => key.slice(0, key.lastIndexOf("/") + 1)));
  const byName = lazy(() =>
    groupBy(addresses.keys(), (path) => baseName(keyOf(addresses.get(path) ?? "")).toLowerCase()),
  );
  const folders = lazy(() => new Set<string>([...pages.keys()].flatMap(foldersAround)));
  const statics = first.staticFolders.map((folder) => ({ folder, base: first.siteBase }));
  return {
    ...contents,
    rules,
    addresses,
    served: [...statics, ...roots],
    pageAt(url, from) {
      const sharing = pages.get(keyOf(url)) ?? [];
      // `a.md` and `a/index.md` may both be there, at `/a` and `/a/`.
      const namesFolder = /\/(?:index(?:\.\w+)?)?$/.test(url);
      const fitting = sharing.filter(([, address]) => address.endsWith("/") === namesFolder);
      const paths = (fitting.length > 0 ? fitting : sharing).map(([path]) => path);
      return paths.length > 1 ? inLanguageOf(from, paths, roots) : paths[0];
    },
    namesIn: remember((folder) => shortlistOf(byFolder().get(folder)?.map(baseName) ?? [])),
    hasPagesBelow: (key) => folders().has(key),
    pagesNamed: (name) => byName().get(name.toLowerCase()) ?? [],
    isRoute: (path) => addresses.has(path) && ROUTE_ENDING.test(path),
    hasPlugin: (name) => first.plugins.some((plugin) => name.test(plugin)),
  };
}

/** Undefined for a page that belongs to no site. A site is indexed when it is first asked for. */
export function placeFinder(contents: Contents): (file: RepoPath) => Place | undefined {
  const siteKey = ({ generator, home }: DocsRoot): string => `${generator} ${home}`;
  const sites = new Map<string, () => Site>();
  for (const [key, roots] of groupBy(contents.roots, siteKey)) {
    const index = (): Site => indexSite({ ...contents, roots }, roots[0] as DocsRoot);
    sites.set(key, lazy(index));
  }
  return (file) => {
    const root = rootOf(contents.roots, file);
    const site = root && sites.get(siteKey(root))?.();
    return root && site && { file, site, root };
  };
}
