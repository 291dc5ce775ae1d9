// A digest of all that a page shows: its HTML, and the pictures, styles, scripts and data that it loads.
import { createHash } from "node:crypto";
import { basename, dirname } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { attempt } from "../../model/attempt.js";
import type { RepoPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { sha256 } from "../../parse/source.js";
import type { DiskFile } from "../../render/site/linked-files.js";
import type { SiteFile } from "../../render/site/page.js";
import { chunksOf } from "../../repo/chunks.js";
import { statSource } from "../../repo/files.js";
import { readPackageFile } from "../../repo/package-files.js";

/** The attributes of any tag but a link, which names a file and shows nothing of it. */
const ATTRIBUTES = /<(?!a\s)[a-z][\w-]*((?:\s+[\w:-]+(?:="[^"]*")?)+)/g;
/** A value as a path from the site's root. Every address in a page climbs to the root first. */
const ADDRESS = /="(?:\.\.\/)*([^"#?\s]+)/g;

/** By each file's absolute path. A video is too large to read again after every edit. */
const knownFiles = new Map<string, { signature: string; digest: string }>();

function diskDigest({ absolute, size }: DiskFile): string {
  const stats = statSource(dirname(absolute), basename(absolute) as RepoPath);
  const known = knownFiles.get(absolute);
  if (known && known.signature === stats?.signature) return known.digest;
  const hash = createHash("sha256");
  for (const chunk of chunksOf(absolute, 0, size)) hash.update(chunk);
  const digest = hash.digest("hex");
  if (stats?.size === size && stats.settledAt < Date.now()) knownFiles.set(absolute, { ...stats, digest });
  return digest;
}

function fileDigest({ original, content }: SiteFile): string | undefined {
  // The file may have gone since the build. The next build then follows.
  return original ? attempt(() => diskDigest(original)) : sha256(content());
}

function namedPaths(html: string): string[] {
  const attributes = Array.from(html.matchAll(ATTRIBUTES), ([, all]) => all).join("");
  const addresses = Array.from(attributes.matchAll(ADDRESS), ([, address = ""]) => address);
  return unique(addresses).map(percentDecode);
}

export function pageDigest(html: string, find: (path: string) => SiteFile | undefined): string {
  const loaded = namedPaths(html).flatMap((path) => (path.endsWith(".html") ? [] : (find(path) ?? [])));
  // The release stands for the scripts that a page loads only when they are needed.
  return sha256([readPackageFile("dist/build-id"), html, ...loaded.map(fileDigest)].join());
}
