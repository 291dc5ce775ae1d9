// The one planner: from what should be there, what is there and what we wrote before, to what may be done.
import { isDeepStrictEqual } from "node:util";
import type { ManifestEntry, Wanted } from "../model/manifest.js";
import { compareText } from "../model/order.js";
import type { RepoPath } from "../model/paths.js";
import { contentHashes, sha256 } from "../parse/source.js";
import { addTo, takeOut } from "./shared-files.js";

/** `link` is anything but a regular file that no link leads to. */
export type Found = Buffer | "link" | undefined;

export interface Step {
  readonly path: RepoPath;
  /** `spare` leaves a file that is in the way. `release` leaves one that is no longer wanted, but has been edited. */
  readonly action: "create" | "update" | "remove" | "keep" | "spare" | "release";
  readonly why?: string;
  readonly before?: Buffer;
  readonly after?: Buffer;
  readonly wanted?: Wanted;
  /** What the manifest holds of it afterwards. */
  readonly entry?: ManifestEntry;
}

function sharedStep(
  path: RepoPath,
  before: Buffer | undefined,
  wanted: Wanted | undefined,
  old: ManifestEntry | undefined,
  command: string,
): Step {
  const current = before?.toString();
  try {
    const rest = current !== undefined && old?.added ? takeOut(current, old.added) : current;
    const { text, added } = wanted ? addTo(rest, wanted) : { text: rest, added: undefined };
    const entry = added && { path, sha256: sha256(JSON.stringify(added)), command, added };
    // Somebody may have moved our part within the file. It is then left where it is.
    const inPlace =
      wanted &&
      current !== undefined &&
      addTo(current, wanted).text === current &&
      (wanted.lines || isDeepStrictEqual(added?.items, old?.added?.items));
    if (inPlace || text === current) return { path, action: "keep", entry: inPlace ? old : entry };
    const after = text === undefined ? undefined : Buffer.from(text);
    return { path, action: !after ? "remove" : before ? "update" : "create", before, after, entry };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { path, action: "spare", why: error.message, entry: old };
  }
}

function stepFor(
  path: RepoPath,
  before: Found,
  wanted: Wanted | undefined,
  old: ManifestEntry | undefined,
  command: string,
): Step {
  if (before === "link")
    return { path, action: wanted ? "spare" : "release", why: "it is a link or a folder, or lies below a link" };
  if (wanted ? !wanted.content : old?.added) return sharedStep(path, before, wanted, old, command);
  const hashes = before ? contentHashes(before) : [];
  const isOurs = old !== undefined && hashes.includes(old.sha256);
  const after = wanted?.content;
  if (!after)
    return {
      path,
      action: !before ? "keep" : isOurs ? "remove" : "release",
      before,
      why: before && !isOurs ? "it has been edited" : undefined,
    };
  const entry = { ...old, path, sha256: contentHashes(after)[0] ?? "", command, added: undefined };
  if (hashes.includes(entry.sha256)) return { path, action: "keep", wanted, entry };
  if (!before || isOurs) return { path, action: before ? "update" : "create", before, after, wanted, entry };
  return {
    path,
    action: "spare",
    why: old ? "it has been edited" : "it was written by hand",
    before,
    after,
    wanted,
    entry: old,
  };
}

/** `owned` are the entries that this command answers for. Those of them that are not wanted are taken back. */
export function reconcile(
  wanted: ReadonlyMap<RepoPath, Wanted>,
  owned: readonly ManifestEntry[],
  look: (path: RepoPath) => Found,
  command: string,
): Step[] {
  const earlier = new Map(owned.map((entry) => [entry.path, entry]));
  return [...new Set([...wanted.keys(), ...earlier.keys()])]
    .sort(compareText)
    .map((path) => stepFor(path, look(path), wanted.get(path), earlier.get(path), command));
}

export const writes = ({ action }: Step): boolean => action === "create" || action === "update" || action === "remove";
