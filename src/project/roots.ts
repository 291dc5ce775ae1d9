// Finds the folders that follow another generator's rules: by their marker files, and as our configuration names them.
import type { Config, NamedRoot } from "../model/config.js";
import { type DocsRoot, urlPath } from "../model/docs-root.js";
import { GENERATOR_NAMES, GENERATORS, type GeneratorName } from "../model/generators.js";
import { folderOf, type RepoPath } from "../model/paths.js";
import type { ReadListed } from "../model/source.js";
import type { MarkedSite } from "../parse/roots/site.js";
import { decode } from "../parse/source.js";
import { anyPathTest } from "../validate/path-patterns.js";
import { DEPENDENCY, isFixture } from "./left-out.js";

/** It may match more than the markers do, since it is much quicker without their look behind. */
const ANY_MARKER = new RegExp(
  GENERATOR_NAMES.map((name) => GENERATORS[name].marker.source.replace("(?<=^|\\/)", "")).join("|"),
);

function markedSites({ docs }: Config, files: readonly RepoPath[]): MarkedSite[] {
  const isIncluded = anyPathTest(docs.include);
  const markers = files.filter((path) => ANY_MARKER.test(path));
  const counted = markers.filter((path) => isIncluded(path) || !(DEPENDENCY.test(path) || isFixture(path)));
  const sites = new Map<string, MarkedSite>();
  for (const generator of GENERATOR_NAMES) {
    for (const path of counted) {
      const at = path.search(GENERATORS[generator].marker);
      const home = folderOf(path.slice(0, at));
      if (at >= 0) sites.set(`${generator} ${home}`, { generator, home });
    }
  }
  return [...sites.values()];
}

/** Its home is where the generator's usual layout would put it. */
function namedSite(folder: RepoPath, generator: GeneratorName): MarkedSite {
  const usual = GENERATORS[generator].parts[0]?.folder.map((setting) => setting.usual).join("/");
  if (usual === ".") return { generator, home: folder, folder };
  const isUsual = `/${folder}`.endsWith(`/${usual}`);
  const home = folderOf(isUsual ? folder.slice(0, -`${usual}`.length) : folder);
  return { generator, home, folder };
}

function overridden(root: DocsRoot, named: NamedRoot | undefined): DocsRoot {
  const base = named?.base === undefined ? root.base : urlPath(named.base);
  const siteBase = base.startsWith(root.siteBase) ? root.siteBase : "/";
  return { ...root, base, siteBase, staticFolders: named?.staticFolders ?? root.staticFolders };
}

export async function findRoots(config: Config, files: readonly RepoPath[], read: ReadListed): Promise<DocsRoot[]> {
  const marked = markedSites(config, files);
  const named = new Map(config.docs.roots.map((root) => [root.path, root]));
  if (marked.length === 0 && named.size === 0) return [];
  const { readSite } = await import("../parse/roots/site.js");
  const listed = new Set(files);

  function readText(path: RepoPath): string | undefined {
    const bytes = listed.has(path) ? read(path) : undefined;
    return bytes && decode({ path, bytes }).text;
  }

  const roots = new Map<RepoPath, DocsRoot>();
  async function add(site: MarkedSite): Promise<void> {
    // Another program's configuration never stops a build: the generator's usual settings hold instead.
    const found = await readSite(site, files, readText).catch(() => readSite(site, files, () => undefined));
    for (const root of found) {
      const own = named.get(root.folder);
      const isOverruled = own?.generator !== undefined && own.generator !== root.generator;
      if (!isOverruled && !roots.has(root.folder)) roots.set(root.folder, overridden(root, own));
    }
  }
  for (const site of marked) await add(site);
  for (const { path, generator } of named.values()) {
    if (generator && generator !== "none" && !roots.has(path)) await add(namedSite(path, generator));
  }
  return [...roots.values()];
}
