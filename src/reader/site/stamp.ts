// Tells that the site on disk is the one that a build would write, without drawing it.
import { createHash, randomUUID } from "node:crypto";
import type { RepoPath } from "../../model/paths.js";
import { linkedPaths } from "../../render/site/linked-files.js";
import { realPath, statSource } from "../../repo/files.js";
import type { Loaded, LoadOptions } from "../load.js";
import type { Signatures } from "./folder.js";

/** The files other than sources that were read (SVGs, styles, evidence, manifests), each with the sum of what was read. */
export type Reads = ReadonlyMap<RepoPath, string>;

/** `onRead` is for `load`, and fills `reads`. */
export function recordReads(): { reads: Reads; onRead: LoadOptions["onRead"] } {
  const reads = new Map<RepoPath, string>();
  function onRead(path: RepoPath, bytes: Buffer | undefined): void {
    if (!reads.has(path)) reads.set(path, bytes ? createHash("sha256").update(bytes).digest("base64") : "");
  }
  return { reads, onRead };
}

export interface SiteStamp {
  readonly read: readonly RepoPath[];
  readonly digest: string;
}

/**
 * A linked file may be large, so it is known by its size and times. One that changed as this process started, or since,
 * may not be the one that was copied, and is equal to nothing.
 */
function linkedSignature(root: string, path: RepoPath): string {
  const real = realPath(root, path);
  const stats = real === undefined ? undefined : statSource(root, real);
  if (!stats) return "";
  const isSettled = stats.settledAt < performance.timeOrigin;
  return isSettled ? real + stats.signature : randomUUID();
}

/**
 * A digest of all that a site is made from. `signatureOf` stands for the content of a linked file, and each unit
 * counts by its hash or only by its outline.
 */
export function digestOfInputs(
  loaded: Loaded,
  reads: Reads,
  part: "hash" | "outline",
  signatureOf = (path: RepoPath): unknown => linkedSignature(loaded.root, path),
): string {
  const { config, files, submodules, model, units } = loaded;
  const linked = linkedPaths(model).map(signatureOf);
  const symlinks = [...(loaded.symlinks ?? [])];
  const setting = [config.layers, submodules, symlinks, model.sourceUrl, [...reads].sort(), linked, model.diagnostics];
  const sources = [...units].map(([path, unit]) => path + unit[part]).sort();
  const hash = createHash("sha256").update(JSON.stringify(setting));
  return hash.update(files.join("\0")).update(sources.join()).digest("base64");
}

/** A digest of all that the site is made from, and of its own files as they now stand. */
export function stampSite(
  loaded: Loaded,
  reads: Reads,
  isPublic: boolean,
  out: string,
  written: Signatures,
): SiteStamp {
  const inputs = digestOfInputs(loaded, reads, "hash");
  const outputs = [...written].map(([path, signature]) => path + signature).sort();
  const hash = createHash("sha256")
    .update(JSON.stringify([inputs, isPublic, out]))
    .update(outputs.join());
  return { read: [...reads.keys()], digest: hash.digest("base64") };
}
