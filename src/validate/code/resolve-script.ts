// Finds the file that a TypeScript or JavaScript import names.
// It sees the listed files alone, so what is installed or built changes nothing.
import { parse as parseJsonc } from "jsonc-parser";
import { resolve as resolveExports } from "resolve.exports";
import { attempt } from "../../model/attempt.js";
import type { Package } from "../../model/code.js";
import { childPath, folderOf, productAt, type RepoPath, resolvePath } from "../../model/paths.js";
import { remember } from "../../model/plain-data.js";
import { isMapping, type Mapping, stringsOf, toList } from "../../model/schemas/fields.js";
import type { ReadListed } from "../../model/source.js";

const ENDINGS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".json"];
/** The last folder of a path that holds what a build makes, such as `dist/` or `lib/esm/`. */
const BUILD_FOLDER = /(?<=^|\/)(?:dist|build|lib|out)(?:\/(?:esm|cjs|types))?\/(?!.*\/(?:dist|build|lib|out)\/)/;
const RELATIVE = /^\.\.?(?:\/|$)/;

export type Resolver = (from: RepoPath, specifier: string) => RepoPath | undefined;

/** The `baseUrl` and `paths` of a tsconfig.json. */
interface Aliases {
  baseUrl?: string;
  /** `folder` is that of the file which gives the patterns. */
  paths?: { readonly folder: string; readonly patterns: Mapping };
}

/** The files that a path may stand for, the likeliest first. TypeScript has `./a.js` name `a.ts`. */
function spellingsOf(path: string): string[] {
  const [, stem, moduleLetter] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  const sources = stem ? [`${stem}.${moduleLetter}ts`, `${stem}.tsx`, `${stem}.d.${moduleLetter}ts`] : [];
  const completed = [path, childPath(path, "index")].flatMap((base) => ENDINGS.map((ending) => base + ending));
  return [...sources, path, ...completed];
}

/** Where a manifest sends a request such as `.`, `./wait` or `#wait`, from its own folder. */
function entryPaths(manifest: Mapping, request: string): string[] {
  // It throws for a request that `exports` or `imports` leaves out, and gives nothing where there is no such field.
  const named = attempt(() => resolveExports(manifest as { name: string }, request, { conditions: ["source"] }) ?? []);
  if (!named) return [];
  if (named.length > 0) return [...named];
  if (request !== ".") return [request, `src/${request}`];
  return [...stringsOf([manifest.source, manifest.module, manifest.main]), ".", "src"];
}

/** The targets of the pattern in `paths` that fits best: one with no `*`, or else the one with most before its `*`. */
function aliasTargets(patterns: Mapping, specifier: string): string[] {
  const fits = Object.entries(patterns).flatMap(([pattern, targets]) => {
    const parts = pattern.split("*");
    const [head = "", tail = ""] = parts;
    const stars = parts.length - 1;
    const isFit = stars === 0 ? head === specifier : specifier.startsWith(head) && specifier.endsWith(tail);
    return isFit ? { stars, head, tail, targets } : [];
  });
  const [best] = fits.sort((left, right) => left.stars - right.stars || right.head.length - left.head.length);
  if (!best) return [];
  const matched = specifier.slice(best.head.length, specifier.length - best.tail.length);
  return stringsOf(best.targets).map((target) => target.replace("*", () => matched));
}

/** The files that a tsconfig.json takes its aliases from. One that only lists others, as Vite's does, has theirs. */
function basesOf(config: Mapping): string[] {
  const referenced = toList(config.references)
    .filter(isMapping)
    .flatMap(({ path }) => stringsOf(path));
  return [...referenced.filter((path) => path.endsWith(".json")), ...stringsOf(config.extends)];
}

/** Gives a way to find the nearest file with one of these names, in a folder or above it. */
function nearestFinder(listed: ReadonlySet<string>, names: readonly string[]) {
  const find = remember((folder): RepoPath | undefined => {
    const here = names.map((name) => childPath(folder, name)).find((path) => listed.has(path));
    if (here || folder === "") return here;
    return find(folderOf(folder));
  });
  return find;
}

export function scriptResolver(listed: ReadonlySet<string>, packages: readonly Package[], read: ReadListed): Resolver {
  const jsonAt = remember((path): Mapping => {
    const value: unknown = parseJsonc(read(path as RepoPath)?.toString() ?? "");
    return isMapping(value) ? value : {};
  });
  const nodePackages = packages.filter(({ ecosystem }) => ecosystem === "node");
  const byName = new Map(nodePackages.map((one) => [`${one.product} ${one.name}`, one]));
  const nearestConfig = nearestFinder(listed, ["tsconfig.json", "jsconfig.json"]);
  const nearestManifest = nearestFinder(listed, ["package.json"]);
  const aliasesByConfig = new Map<string, Aliases>();

  function fileAt(folder: string, relative: string): RepoPath | undefined {
    const path = resolvePath(folder, relative);
    if (path === undefined) return undefined;
    return spellingsOf(path).find((one) => listed.has(one)) as RepoPath | undefined;
  }

  function firstFile(folder: string, paths: readonly string[]): RepoPath | undefined {
    return paths.map((path) => fileAt(folder, path)).find(Boolean);
  }

  /** A manifest names what the build will make, such as `dist/a.js`. The source, `src/a.ts`, is tried first. */
  function viaManifest(manifest: RepoPath, request: string): RepoPath | undefined {
    const paths = entryPaths(jsonAt(manifest), request).flatMap((path) => [path.replace(BUILD_FOLDER, "src/"), path]);
    return firstFile(folderOf(manifest), paths);
  }

  function viaPackage(from: RepoPath, specifier: string): RepoPath | undefined {
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const found = byName.get(`${productAt(from)} ${name}`);
    return found && viaManifest(found.manifest, `.${subpath}`);
  }

  function aliasesOf(config: RepoPath): Aliases {
    const known = aliasesByConfig.get(config);
    if (known) return known;
    // Files may extend each other in a circle.
    aliasesByConfig.set(config, {});
    const json = jsonAt(config);
    const folder = folderOf(config);
    const aliases: Aliases = {};
    for (const written of basesOf(json)) {
      const base = written.startsWith(".") ? fileAt(folder, written) : viaPackage(config, written);
      if (base) Object.assign(aliases, aliasesOf(base));
    }
    const { baseUrl, paths }: Mapping = isMapping(json.compilerOptions) ? json.compilerOptions : {};
    if (typeof baseUrl === "string") aliases.baseUrl = resolvePath(folder, baseUrl);
    if (isMapping(paths)) aliases.paths = { folder, patterns: paths };
    aliasesByConfig.set(config, aliases);
    return aliases;
  }

  function viaAliases({ baseUrl, paths }: Aliases, specifier: string): RepoPath | undefined {
    const byPattern = paths && firstFile(baseUrl ?? paths.folder, aliasTargets(paths.patterns, specifier));
    if (byPattern || baseUrl === undefined) return byPattern;
    return fileAt(baseUrl, specifier);
  }

  return (from, written) => {
    // Bundlers allow a query, as in `./logo.svg?raw`.
    const specifier = written.replace(/\?.*/, "");
    const folder = folderOf(from);
    if (RELATIVE.test(specifier)) return fileAt(folder, specifier);
    const config = nearestConfig(folder);
    const aliased = config && viaAliases(aliasesOf(config), specifier);
    if (aliased) return aliased;
    const ownManifest = specifier.startsWith("#") ? nearestManifest(folder) : undefined;
    return ownManifest ? viaManifest(ownManifest, specifier) : viaPackage(from, specifier);
  };
}
