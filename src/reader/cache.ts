// Parsed units between runs. The cache is never the truth: whatever is wrong with it, the unit is parsed again.

import { createHash } from "node:crypto";
import { mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { attempt } from "../model/attempt.js";
import { LOCAL_FOLDER, type RepoPath } from "../model/paths.js";
import { groupBy, unique } from "../model/plain-data.js";
import { readShared } from "../repo/chunks.js";
import { writablePath } from "../repo/files.js";
import { localFolder } from "../repo/local.js";
import { readPackageFile } from "../repo/package-files.js";
import { replaceFileInChunks, temporaryBeside } from "../repo/replace-file.js";
import type { Root } from "../repo/root.js";
import type { ParsedUnit } from "./units/parsed-unit.js";

export interface CachedUnit {
  readonly signature: string;
  readonly hash: string;
  /** The hash that it had when its outline last changed. */
  readonly outline: string;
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
function cacheKey(folder: string): Buffer {
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  const program = [readPackageFile("dist/build-id"), process.env.CASEFILE_PARSER, process.versions.v8];
  const facts = [...program, folder, ino, birthtimeNs];
  return createHash("sha256").update(facts.join()).digest();
}

const SEAL_BYTES = 32;

/** A cache file is this seal, and then the body. It shows a body that is damaged, or was written under another key. */
function sealOf(key: Buffer, body: Buffer): Buffer {
  const checksum = String(crc32(body));
  return createHash("sha256").update(key).update(checksum).digest();
}

function readSealed<Value>(path: string, key: Buffer): Value | undefined {
  const stats = statSync(path);
  if (!stats.isFile()) return undefined;
  // The search index stays in these bytes, which the helper thread then reads too.
  const bytes = readShared(path, stats.size);
  const seal = bytes.subarray(0, SEAL_BYTES);
  const body = bytes.subarray(SEAL_BYTES);
  return seal.equals(sealOf(key, body)) ? deserialize(body) : undefined;
}

function cacheReader(root: Root): <Value>(name: string) => Value | undefined {
  const folder = attempt(() => cacheFolder(root));
  const key = folder && attempt(() => cacheKey(folder));
  if (!key) return () => undefined;
  return (name) => attempt(() => readSealed(`${folder}/${name}.bin`, key));
}

export const readStored = <Value>(root: Root, name: string): Value | undefined => cacheReader(root)(name);

/** A cache that cannot be written only costs time. */
export function store(root: Root, items: readonly { name: string; value: unknown }[]): void {
  attempt(() => {
    if (root.hasPlane) localFolder(root.folder);
    const folder = cacheFolder(root);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const key = cacheKey(folder);
    for (const { name, value } of items) {
      const body = serialize(value);
      const path = join(folder, `${name}.bin`);
      attempt(() => replaceFileInChunks(path, [sealOf(key, body), body], temporaryBeside(path)));
    }
  });
}

export function readCache(root: Root): Units {
  const read = cacheReader(root);
  const buckets = Array.from({ length: BUCKETS }, (_, bucket) => read<[RepoPath, CachedUnit][]>(`${bucket}`) ?? []);
  return new Map(buckets.flat());
}

/** Writes the buckets in which `units` differs from `stored`. */
export function writeCache(root: Root, units: Units, stored: Units): void {
  const changedPaths = [...units.keys(), ...stored.keys()].filter((path) => units.get(path) !== stored.get(path));
  if (changedPaths.length === 0) return;
  const buckets = groupBy(units, ([path]) => bucketOf(path));
  const changedBuckets = unique(changedPaths.map(bucketOf));
  const items = changedBuckets.map((bucket) => ({ name: `${bucket}`, value: buckets.get(bucket) ?? [] }));
  store(root, items);
}
