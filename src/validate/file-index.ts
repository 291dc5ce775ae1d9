// Answers what exists in the repository, and what a path that does not was meant to be.

import { baseName, folderOf, type RepoPath } from "../model/paths.js";
import { groupBy, lazy } from "../model/plain-data.js";
import { likelySlip } from "../model/wording.js";

export interface FileIndex {
  isFile(path: string): boolean;
  isFolder(path: string): boolean;
  /** The file or folder that differs from `path` only in how accents are encoded, or in letter case. */
  lookAlike(path: string): RepoPath | undefined;
  /** A file of that name elsewhere, or one of a like name in that folder. */
  likelyMeant(path: string): RepoPath | undefined;
}

/** The share of a file's name that may be mistyped, for the file still to be suggested. */
const MOST_MISTYPED = 0.2;

const fold = (path: string): string => path.normalize("NFC").toLowerCase();

export function indexFiles(paths: readonly RepoPath[]): FileIndex {
  const files = new Set<string>(paths);
  const folders = lazy(() => {
    const found = new Set<RepoPath>(["" as RepoPath]);
    for (const path of paths)
      for (let folder = folderOf(path); !found.has(folder); folder = folderOf(folder)) found.add(folder);
    return found;
  });
  const folded = lazy(() => new Map([...folders(), ...paths].map((path) => [fold(path), path])));
  const byName = lazy(() => groupBy(paths, baseName));
  const byFolder = lazy(() => groupBy(paths, folderOf));
  return {
    isFile: (path) => files.has(path),
    isFolder: (path) => folders().has(path as RepoPath),
    lookAlike: (path) => folded().get(fold(path)),
    likelyMeant(path) {
      const name = baseName(path);
      const namesakes = byName().get(name) ?? [];
      const isFolderPage = /^(?:readme|index)\./i.test(name);
      if (namesakes.length === 1 && !isFolderPage) return namesakes[0];
      const siblings = byFolder().get(folderOf(path)) ?? [];
      const meant = likelySlip(name, siblings.map(baseName), MOST_MISTYPED);
      return siblings.find((sibling) => baseName(sibling) === meant);
    },
  };
}
