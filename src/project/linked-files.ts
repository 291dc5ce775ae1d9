// Reads the files that records and links point to. Only a listed file is read, so an ignored one is never published.

import { LIMITS } from "../model/limits.js";
import type { FoundFile } from "../model/model.js";
import { isPage, isPicture, type RepoPath } from "../model/paths.js";
import { lazy } from "../model/plain-data.js";
import type { ReadListed } from "../model/source.js";
import type { Task } from "../model/task.js";
import { pointedHash } from "../parse/lfs-pointer.js";
import { contentHashes } from "../parse/source.js";
import type { SampleListed } from "../render/site/linked-files.js";
import { storedInLfs } from "../repo/attributes.js";
import { chunksOf } from "../repo/chunks.js";
import { readRegularFile, realPath, statSource, unlessAbsent } from "../repo/files.js";
import { evidencePaths } from "../validate/evidence.js";
import { indexFiles, type Symlinks } from "../validate/file-index.js";

/** A link is followed only to another listed file. A picture is shown as it is, so it must lead to a picture. */
function followListed(root: string, listed: ReadonlySet<RepoPath>, path: RepoPath): RepoPath | undefined {
  const real = listed.has(path) ? realPath(root, path) : undefined;
  if (real === undefined || !listed.has(real)) return undefined;
  return isPicture(path) && !isPicture(real) ? undefined : real;
}

/** `opened` gains each file that is read, by its path once links are followed. */
export function listedReader(root: string, listed: ReadonlySet<RepoPath>, opened?: Set<RepoPath>): ReadListed {
  return (path) => {
    const real = followListed(root, listed, path);
    if (real) opened?.add(real);
    return real && readRegularFile(root, real);
  };
}

export function listedSampler(root: string, listed: ReadonlySet<RepoPath>, opened?: Set<RepoPath>): SampleListed {
  return (path) => {
    const real = followListed(root, listed, path);
    const stats = real && statSource(root, real);
    if (!real || !stats) return undefined;
    opened?.add(real);
    const absolute = `${root}/${real}`;
    const start = unlessAbsent(() => Buffer.concat([...chunksOf(absolute, 0, LIMITS.sampledBytes)]));
    return start && { real, absolute, size: stats.size, start };
  };
}

export const linkFollower =
  (root: string) =>
  (path: RepoPath): RepoPath =>
    realPath(root, path) ?? path;

/** Leaves out each picture that is a link to no listed picture. It cannot be shown, so it counts as missing. */
export function withoutDeadPictures(root: string, files: readonly RepoPath[]): RepoPath[] {
  const listed = new Set(files);
  return files.filter((path) => !isPicture(path) || followListed(root, listed, path));
}

/** Where each link to a page or a folder leads. `isRead` tells the files that are known to be no links. */
export function findSymlinks(root: string, files: readonly RepoPath[], isRead: (path: RepoPath) => boolean): Symlinks {
  const mayBeFolder = (path: string): boolean => !/\.[a-z]\w*$/i.test(path);
  const suspects = files.filter((path) => (isPage(path) ? !isRead(path) : mayBeFolder(path)));
  const listed = lazy(() => indexFiles(files));
  const symlinks = new Map<RepoPath, RepoPath>();
  for (const path of suspects) {
    const real = realPath(root, path);
    if (real === undefined || real === path) continue;
    if (listed().isFile(real) || listed().isFolder(real)) symlinks.set(path, real);
  }
  return symlinks;
}

export const allEvidencePaths = (task: Task): RepoPath[] => task.evidence.flatMap((item) => evidencePaths(task, item));

const WHITE_SPACE = new Set(Buffer.from(" \t\r\n"));
const isWhiteSpace = (byte: number): boolean => WHITE_SPACE.has(byte);

export function hashEvidence(root: string, tasks: readonly Task[], read: ReadListed): Map<RepoPath, FoundFile> {
  const found = new Map<RepoPath, FoundFile>();
  const pointers = new Map<RepoPath, string>();
  for (const path of new Set(tasks.flatMap(allEvidencePaths))) {
    const bytes = read(path);
    if (!bytes) continue;
    found.set(path, { path, hashes: contentHashes(bytes), isEmpty: bytes.every(isWhiteSpace) });
    const pointed = pointedHash(bytes);
    if (pointed) pointers.set(path, pointed);
  }
  // Anybody can write a pointer. Where git does not use LFS, it is a text that has taken the file's place.
  for (const path of storedInLfs(root, [...pointers.keys()]))
    found.set(path, { path, hashes: [pointers.get(path) ?? ""], isEmpty: false, inLfs: true });
  return found;
}
