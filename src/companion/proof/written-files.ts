// Finds the files of results or coverage that a command writes, and reads them as untrusted data.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../model/limits.js";
import { childPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { listFolder, realPath } from "../../repo/files.js";
import { expandBraces, pathTest, tidyPattern } from "../../validate/path-patterns.js";

const NEVER_SEARCHED = ["node_modules", ".git"];

function filesBelow(root: string, folder: string): string[] {
  return listFolder(join(root, folder)).flatMap((entry) => {
    const path = childPath(folder, entry.name);
    if (!entry.isDirectory()) return path;
    return NEVER_SEARCHED.includes(entry.name) ? [] : filesBelow(root, path);
  });
}

/** Git may ignore them, so the disk is searched, from the part of the pattern that has no wildcard. */
function filesMatching(root: string, pattern: string): string[] {
  const segments = tidyPattern(pattern).split("/");
  const firstWild = segments.findIndex((segment) => /[*?]/.test(segment));
  const start = segments.slice(0, firstWild < 0 ? undefined : firstWild).join("/");
  if (realPath(root, start) === undefined) return [];
  if (statSync(join(root, start)).isFile()) return [start];
  return filesBelow(root, start).filter(pathTest(pattern));
}

function stamps(root: string, patterns: readonly string[]): Map<string, bigint> {
  const paths = unique(patterns.flatMap(expandBraces).flatMap((pattern) => filesMatching(root, pattern)));
  const inside = paths.filter((path) => realPath(root, path) !== undefined);
  return new Map(inside.map((path) => [path, statSync(join(root, path), { bigint: true }).ctimeNs]));
}

/** The function that it returns gives the files that have been written since. One left by an earlier run says nothing. */
export function watchFiles(root: string, patterns: readonly string[]): () => string[] {
  const before = stamps(root, patterns);
  return () => [...stamps(root, patterns)].filter(([path, stamp]) => before.get(path) !== stamp).map(([path]) => path);
}

export function readWritten(file: string): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error("It is not a plain file.");
  if (stats.size > LIMITS.resultsBytes) throw new Error(`It is over ${LIMITS.resultsBytes / 2 ** 20} MB.`);
  return new TextDecoder().decode(readFileSync(file));
}

export const firstLineOf = (error: unknown): string => String((error as Error).message).split("\n")[0] ?? "";
