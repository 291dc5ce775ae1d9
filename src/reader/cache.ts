// Parsed units between runs. The cache is never the truth: whatever is wrong with it, the unit is parsed again.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { attempt } from "../model/attempt.js";
import { groupBy } from "../model/collections.js";
import { LOCAL_FOLDER, type RepoPath } from "../model/paths.js";
import { writablePath } from "../repo/files.js";
import { localFolder } from "../repo/local.js";
import { readPackageFile } from "../repo/package-files.js";
import { replaceFile } from "../repo/replace-file.js";
import type { Root } from "../repo/root.js";
import type { ParsedUnit } from "./parse-files.js";

export interface CachedUnit {
  readonly signature: string;
  readonly hash: string;
  readonly parsed: ParsedUnit;
}

export type Units = ReadonlyMap<RepoPath, CachedUnit>;

// One edit rewrites one bucket.
const BUCKETS = 32;
const bucketOf = (path: string): number => crc32(path) % BUCKETS;

function cacheFolder({ folder, hasPlane }: Root): string {
  if (hasPlane) return writablePath(folder, `${LOCAL_FOLDER}/cache`);
  const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
  return join(userCache, "casefile", createHash("sha256").update(folder).digest("hex").slice(0, 24));
}

/** Ties a bucket to this release and to this very folder. A branch could otherwise commit a cache with HTML of its own. */
function stamp(folder: string): Buffer {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return createHash("sha256")
    .update(
      [
        readPackageFile("dist/build-id"),
        process.env.CASEFILE_PARSER,
        process.versions.v8,
        folder,
        ino,
        birthtimeNs,
      ].join(),
    )
    .digest();
}

function seal(mark: Buffer, body: Buffer): Buffer {
  return createHash("sha256")
    .update(mark)
    .update(String(crc32(body)))
    .digest();
}

function reader(root: Root): <Value>(name: string) => Value | undefined {
  const folder = attempt(() => cacheFolder(root));
  const mark = folder && attempt(() => stamp(folder));
  return (name) =>
    attempt(() => {
      const path = `${folder}/${name}.bin`;
      if (!mark || !statSync(path).isFile()) return undefined;
      const bytes = readFileSync(path);
      const body = bytes.subarray(mark.length);
      return seal(mark, body).equals(bytes.subarray(0, mark.length)) ? deserialize(body) : undefined;
    });
}

export const readKept = <Value>(root: Root, name: string): Value | undefined => reader(root)(name);

/** A cache that cannot be written only costs time. */
export function keep(root: Root, values: readonly (readonly [name: string, value: unknown])[]): void {
  attempt(() => {
    if (root.hasPlane) localFolder(root.folder);
    const folder = cacheFolder(root);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const mark = stamp(folder);
    for (const [name, value] of values) {
      const body = serialize(value);
      attempt(() => replaceFile(join(folder, `${name}.bin`), Buffer.concat([seal(mark, body), body])));
    }
  });
}

export function readCache(root: Root): Units {
  const read = reader(root);
  return new Map(
    Array.from({ length: BUCKETS }, (_, bucket) => read<[RepoPath, CachedUnit][]>(`${bucket}`) ?? []).flat(),
  );
}

/** Writes the buckets in which `units` differs from `stored`. */
export function writeCache(root: Root, units: Units, stored: Units): void {
  const changed = new Set(
    [...units.keys(), ...stored.keys()].filter((path) => units.get(path) !== stored.get(path)).map(bucketOf),
  );
  if (changed.size === 0) return;
  const buckets = groupBy(units, ([path]) => bucketOf(path));
  keep(
    root,
    [...changed].map((bucket) => [`${bucket}`, buckets.get(bucket) ?? []]),
  );
}
