// The files that git ignores and the tests may need: installed packages, local settings and generated code.
import { existsSync, lstatSync } from "node:fs";
import { basename, join } from "node:path";
import { LIMITS } from "../../model/limits.js";
import { PLANE } from "../../model/paths.js";
import { listFolder, unlessAbsent } from "../../repo/files.js";
import { git, splitOutput } from "../../repo/git.js";

/** One file or folder that git does not list. Its paths are absolute. */
export interface Extra {
  readonly path: string;
  /** Its files and links, apart from those of the two lists below. */
  readonly files: readonly string[];
  /** Its node_modules folders. */
  readonly packageFolders: readonly string[];
  /** Its Python environments. Their scripts name their own folder, so a copy would not be used. */
  readonly environments: readonly string[];
  readonly isTooLarge: boolean;
}

/** Tools make these again. One from the branch's code could stand in for the target's. */
export const CACHE =
  /^(?:__pycache__|\.(?:pytest|mypy|ruff)_cache|\.(?:tox|nox|cache|vite|vite-temp|vitest|turbo|nx|next|nyc_output|git)|.*\.tsbuildinfo)$/;
/** What a compiler or bundler writes. */
const BUILT_CODE = /\.(?:[cm]?js|[cm]?ts|py|class|jar|o|so|dylib|dll|node|wasm)$/;

/** A coverage report for the browser has scripts of its own. */
const COVERAGE_PAGES = /[\\/](?:prettify|sorter|block-navigation|coverage_html\w*)\.js$/;

/** Cargo's target/ has the first, and another checkout the second. */
const isLeftOut = (folder: string): boolean => ["CACHEDIR.TAG", ".git"].some((name) => existsSync(join(folder, name)));

/** It stops at the limit, so that a huge folder costs no more than a large one. */
export function readExtra(path: string, { isSubmodule = false } = {}): Extra {
  const files: string[] = [];
  const packageFolders: string[] = [];
  const environments: string[] = [];
  let bytes = 0;
  function visit(entry: string): void {
    const stats = unlessAbsent(() => lstatSync(entry));
    const name = basename(entry);
    if (!stats || CACHE.test(name) || name === PLANE || bytes > LIMITS.copiedIgnoredBytes) return;
    if (stats.isFile() || stats.isSymbolicLink()) {
      files.push(entry);
      bytes += Math.max(stats.size, stats.blksize);
    }
    if (!stats.isDirectory()) return;
    if (name === "node_modules") packageFolders.push(entry);
    else if (["pyvenv.cfg", "conda-meta"].some((mark) => existsSync(join(entry, mark)))) environments.push(entry);
    else if (isSubmodule || !isLeftOut(entry)) for (const child of listFolder(entry)) visit(join(entry, child.name));
  }
  visit(path);
  const isTooLarge = bytes > LIMITS.copiedIgnoredBytes;
  return { path, files: isTooLarge ? [] : files, packageFolders, environments, isTooLarge };
}

/** `top` is the top of a git repository. The plane's own output is left out. */
export async function readIgnored(top: string): Promise<Extra[]> {
  const listed = await git(top, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const entries = splitOutput(listed).filter((path) => !path.split("/").includes(PLANE));
  // Git may list a folder that holds only ignored files, and those files as well.
  const folders = new Set<string>();
  const outermost = entries.filter((path) => {
    const isInListed = [...path.matchAll(/\//g)].some(({ index }) => folders.has(path.slice(0, index + 1)));
    if (path.endsWith("/")) folders.add(path);
    return !isInListed;
  });
  return outermost.map((path) => readExtra(join(top, path.replace(/\/$/, ""))));
}

const isBuiltCode = (file: string): boolean => BUILT_CODE.test(file) && !COVERAGE_PAGES.test(file);

export const holdsBuiltCode = ({ files }: Extra): boolean => files.some(isBuiltCode);

/** In milliseconds, as `Date.now` gives them. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

/** Whether this is code that was written in that period. */
export function wasBuilt(file: string, { from, to }: Period): boolean {
  if (!isBuiltCode(file)) return false;
  const written = unlessAbsent(() => lstatSync(file))?.ctimeMs ?? 0;
  return written >= from && written <= to;
}
