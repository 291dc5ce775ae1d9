// Tells that the site on disk is the one that a build would write, without drawing it.
import { createHash } from "node:crypto";
import type { RepoPath } from "../../model/paths.js";
import { statSource } from "../../repo/files.js";
import type { Loaded } from "../load.js";

/** The files other than sources that were read (pictures, styles, evidence, manifests), each with the sum of what was read. */
export type Reads = ReadonlyMap<RepoPath, string>;

export const checksumOf = (bytes: Buffer | undefined): string =>
  bytes ? createHash("sha256").update(bytes).digest("base64") : "";

export interface SiteStamp {
  readonly read: readonly RepoPath[];
  readonly digest: string;
}

/** A digest of all that the site is made from, and of its own files as they now stand. */
export function stampSite(
  loaded: Loaded,
  reads: Reads,
  isPublic: boolean,
  out: string,
  written: Iterable<string>,
): SiteStamp {
  const { config, files, submodules, model, units } = loaded;
  const setting = [isPublic, out, config.layers, files, submodules, model.sourceUrl, [...reads].sort()];
  const sources = [...units].map(([path, unit]) => path + unit.hash).sort();
  const outputs = [...written].sort().map((path) => path + statSource(out, path as RepoPath)?.signature);
  const hash = createHash("sha256").update(JSON.stringify(setting)).update(sources.join()).update(outputs.join());
  return { read: [...reads.keys()], digest: hash.digest("base64") };
}
