// A folder whose pages follow another site generator's rules.
import type { Slashes } from "./generator-columns.js";
import type { GeneratorName } from "./generators.js";
import { PLANE, type RepoPath } from "./paths.js";

/** What parsing a page needs to know of its root. */
export interface PageRules {
  readonly generator: GeneratorName;
  /** Where the pages are. It is empty for the repository's root. */
  readonly folder: RepoPath;
  /** Where the generator is run, and its configuration lies. */
  readonly home: RepoPath;
  /** Where an include's path may start, if not at the page. */
  readonly includeFolders: readonly RepoPath[];
  /** The files that are included at the end of each page, as the configuration writes them. */
  readonly appended?: readonly string[];
}

/** One line of a generator's navigation: a page, a group, or both. */
export interface NavItem {
  readonly label?: string;
  /** A page. A folder stands for all that it holds, in the usual order. It may name nothing that exists. */
  readonly path?: RepoPath;
  readonly children: readonly NavItem[];
}

/** A name by which a generator's configuration refers to a page or a folder. */
export interface Mention {
  readonly name: string;
  /** What it names, if the navigation holds it and that was found. */
  readonly path?: RepoPath;
  /** Set for an entry of a navigation that must name a page: the end of `name`, as the entry itself spells it. */
  readonly entry?: string;
}

export interface DocsRoot extends PageRules {
  /** The path in the site's URLs at which `folder` lies, with a slash at both ends: `/` or `/docs/`. */
  readonly base: string;
  /** The same for the whole site, and so for its static folders. `base` starts with it. */
  readonly siteBase: string;
  readonly slashes: Slashes;
  readonly holdsPosts?: boolean;
  /** A page whose path from `folder` matches the first pattern is served as if it lay at the second. */
  readonly rewrites?: readonly (readonly [from: string, to: string])[];
  /** Addresses and patterns that no file stands behind: those that are redirected, and generated indexes. */
  readonly declared: readonly string[];
  /** Lists of patterns, from `folder`, for the files that the generator does not publish. */
  readonly excluded: readonly (readonly string[])[];
  /** The generator publishes no page that `nav` lacks. */
  readonly publishesOnlyListed?: boolean;
  /** Roots that are versions of each other share this: the folder of the pages being written. */
  readonly versionOf?: RepoPath;
  /** In a public site, the bases of the versions that are not published. Their addresses lead to this root's pages. */
  readonly standsInAt?: readonly string[];
  /** Set where the root is a translation of another, whose addresses it shares. */
  readonly language?: string;
  readonly defaultLanguage: string;
  /** Folders of the root, which need not exist, in which the site shows the default language's page for one that is missing. */
  readonly languages?: readonly string[];
  /** Their files are served as they are, from `siteBase`. */
  readonly staticFolders: readonly RepoPath[];
  /** The site's name. */
  readonly title?: string;
  /** Empty where the generator goes by folders and frontmatter, or its list cannot be read without running it. */
  readonly nav: readonly NavItem[];
  readonly mentions: readonly Mention[];
  /** What files beside the pages say of their folders, such as Docusaurus's `_category_.json`. */
  readonly folders: ReadonlyMap<RepoPath, { readonly label?: string; readonly order?: number }>;
  /** The names of its plugins and extensions, as its configuration spells them. */
  readonly plugins: readonly string[];
  /** The files that were read to learn all this, such as `mkdocs.yml` and `SUMMARY.md`. */
  readonly sources: readonly RepoPath[];
  /** Those of them that have a syntax error. */
  readonly unreadable: readonly RepoPath[];
}

export const isWithin = (folder: string, path: string): boolean => folder === "" || path.startsWith(`${folder}/`);

/** `path` from a folder that holds it. */
export const below = (folder: string, path: string): string => (folder ? path.slice(folder.length + 1) : path);

/** The innermost root that holds a file. */
export function rootOf<Root extends PageRules>(roots: readonly Root[], path: string): Root | undefined {
  // A site at the repository's root does not take in the plane.
  if (isWithin(PLANE, path)) return undefined;
  let found: Root | undefined;
  for (const root of roots) {
    if (isWithin(root.folder, path) && (!found || root.folder.length > found.folder.length)) found = root;
  }
  return found;
}

export function rulesOf({ generator, folder, home, includeFolders, appended }: PageRules): PageRules {
  return { generator, folder, home, includeFolders, appended };
}

/** Joins parts of a URL's path, with a slash at both ends. */
export const urlPath = (...parts: string[]): string => `/${parts.join("/")}/`.replace(/\/(?:\.?\/)+/g, "/");

/** The files that say how the roots are arranged. A page among them, such as `SUMMARY.md`, only lists the others. */
export const sourcesOfRoots = (roots: readonly DocsRoot[]): Set<RepoPath> =>
  new Set(roots.flatMap(({ sources }) => sources));
