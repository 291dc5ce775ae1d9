// Answers what exists in the repository, and what a path that does not was meant to be.

import { isWithin } from "../model/docs-root.js";
import { baseName, childPath, folderOf, isPage, type RepoPath } from "../model/paths.js";
import { groupBy, lazy, remember } from "../model/plain-data.js";
import { shortlistOf } from "../model/shortlist.js";
import { likelySlip, MOST_MISTYPED } from "../model/wording.js";

export interface FileIndex {
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  /** All the files in a folder, at any depth. */
  within(folder: string): readonly RepoPath[];
  /** The files of this name, which may have folders before it. */
  endingWith(name: string): readonly RepoPath[];
  /** Where a path leads through symbolic links. Any other gives itself. */
  follow(path: RepoPath): RepoPath;
  /** The file or folder that differs from `path` only in how accents are encoded, or in letter case. */
  lookAlike(path: string): RepoPath | undefined;
  /** A file of that name elsewhere, or one of a like name in that folder. */
  likelyMeant(path: string): RepoPath | undefined;
}

const fold = (path: string): string => path.normalize("NFC").toLowerCase();

/** Where each symbolic link to a page or a folder leads, if that is in the repository. */
export type Symlinks = ReadonlyMap<RepoPath, RepoPath>;

/** Each path that leads through a link, with the listed file or the folder at its end. */
function linkedPaths(listed: readonly RepoPath[], symlinks: Symlinks): Map<RepoPath, RepoPath> {
  const linked = new Map(symlinks);
  for (const [link, target] of symlinks) {
    // A link to a folder that holds it would list every file again.
    if (isPage(link) || isWithin(target, link)) continue;
    for (const path of listed.filter((file) => isWithin(target, file))) {
      linked.set(childPath(link, path.slice(target.length + 1)), symlinks.get(path) ?? path);
    }
  }
  return linked;
}

export function indexFiles(listed: readonly RepoPath[], symlinks: Symlinks = new Map()): FileIndex {
  const linked = linkedPaths(listed, symlinks);
  const paths = [...listed, ...linked.keys()];
  const files = new Set<string>(paths);
  const folders = lazy(() => {
    const found = new Set<RepoPath>(["" as RepoPath]);
    for (const path of paths)
      for (let folder = folderOf(path); !found.has(folder); folder = folderOf(folder)) found.add(folder);
    return found;
  });
  const folded = lazy(() => new Map([...folders(), ...paths].map((path) => [fold(path), path])));
  const byName = lazy(() => groupBy(listed, baseName));
  const byFolder = lazy(() => groupBy(listed, folderOf));
  const namesIn = remember((folder) => {
    const siblings = byFolder().get(folder as RepoPath) ?? [];
    return shortlistOf(siblings.map(baseName));
  });
  return {
    isFile: (path) => files.has(path),
    isFolder: (path) => folders().has(path as RepoPath),
    within: remember((folder) => ([...files] as RepoPath[]).filter((path) => isWithin(folder, path))),
    endingWith: remember((name) => {
      const namesakes = byName().get(baseName(name)) ?? [];
      return namesakes.filter((path) => `/${path}`.endsWith(`/${name}`));
    }),
    follow: (path) => linked.get(path) ?? path,
    lookAlike: (path) => folded().get(fold(path)),
    likelyMeant(path) {
      const name = baseName(path);
      const namesakes = byName().get(name) ?? [];
      const isFolderPage = /^(?:readme|index)\./i.test(name);
      if (namesakes.length === 1 && !isFolderPage) return namesakes[0];
      const folder = folderOf(path);
      const namesLike = namesIn(folder);
      const meant = likelySlip(name, namesLike(name), MOST_MISTYPED);
      return meant === undefined ? undefined : childPath(folder, meant);
    },
  };
}
