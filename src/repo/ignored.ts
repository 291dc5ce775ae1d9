// Tells which files git ignores, for the commands that read a folder from the disk and copy what they find.
import { join } from "node:path";
import { childPath, productAt } from "../model/paths.js";
import { lazy, remember } from "../model/plain-data.js";
import { runGitSync, splitOutput } from "./git.js";
import { isIgnoredWhole, LIST_UNIGNORED, listProducts } from "./listing.js";
import { requireNoRepository } from "./refusal.js";
import { walkFiles, walkIgnoredFolder } from "./walk.js";

export interface Ignores {
  /** For a file that is on the disk. */
  isIgnored(path: string): boolean;
  isHomeIgnored(): boolean;
}

/** Git and the disk may spell an accent differently, as on macOS. */
const asSet = (paths: readonly string[]): Set<string> => new Set(paths.map((path) => path.normalize("NFC")));

/** The files that git does not ignore. A repository within this one is a single entry. */
function unignoredFiles(folder: string): Set<string> {
  const result = runGitSync(folder, LIST_UNIGNORED);
  if (result.status === 0) return asSet(splitOutput(result.stdout).map((path) => path.replace(/\/$/, "")));
  requireNoRepository(folder, result);
  return asSet(walkFiles(folder, ""));
}

/**
 * `home` is the folder that the user has asked us to read, such as the plane. If git ignores it as a whole, only the
 * ignore files within it count. Git is not asked until an answer is needed.
 */
export function readIgnores(root: string, home: string): Ignores {
  const filesOf = remember((repository) => unignoredFiles(join(root, repository)));
  const products = lazy(() => listProducts(root));
  const ignoredHome = lazy(() =>
    isIgnoredWhole(home, [...filesOf("")]) ? asSet(walkIgnoredFolder(root, home)) : undefined,
  );

  /** A file in a submodule is for the submodule's git to judge. */
  function isListed(repository: string, path: string): boolean {
    const files = filesOf(repository);
    const segments = path.split("/");
    for (let length = 1; length < segments.length; length++) {
      const folder = segments.slice(0, length).join("/");
      const rest = segments.slice(length).join("/");
      if (files.has(folder.normalize("NFC"))) return isListed(childPath(repository, folder), rest);
    }
    return files.has(path.normalize("NFC"));
  }

  function isIgnored(path: string): boolean {
    const isInHome = home === "" || path.startsWith(`${home}/`);
    const homeFiles = isInHome ? ignoredHome() : undefined;
    if (homeFiles) return !homeFiles.has(path.normalize("NFC"));
    const product = productAt(path);
    if (products().includes(product)) return !isListed(product, path.slice(product.length + 1));
    return !isListed("", path);
  }

  return { isIgnored, isHomeIgnored: () => ignoredHome() !== undefined };
}
