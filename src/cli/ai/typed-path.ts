// A path from the command line, as a path in the repository.
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { Failure } from "../../model/failure.js";
import type { RepoPath } from "../../model/paths.js";
import { pathWithin } from "../../repo/files.js";

const IN_GIT_FOLDER = /(?:^|\/)\.git(?:\/|$)/i;

export function typedPath(root: string, directory: string, typed: string): RepoPath {
  // The user may have reached the folder through a symbolic link.
  const fromRealFolder = resolve(realpathSync.native(directory), typed);
  const path = pathWithin(root, fromRealFolder) ?? pathWithin(root, resolve(directory, typed));
  if (path === undefined || IN_GIT_FOLDER.test(path))
    throw new Failure("usage", `${typed} lies outside this repository.`);
  return path;
}
