// One repository's change set: HEAD, the index and the work tree together, against the base.

import {
  blobOf,
  type Change,
  type Content,
  isEmptyBlob,
  modeOf,
  SUBMODULE_MODE,
  type Version,
} from "../../model/change.js";
import { Failure } from "../../model/failure.js";
import { LIMITS } from "../../model/limits.js";
import type { RepoPath } from "../../model/paths.js";
import { sha256 } from "../../parse/source.js";
import { decodeKeepingBytes, isBinary } from "../../parse/text-bytes.js";
import { openBlobs } from "../../repo/blobs.js";
import { fetchAdvice, resolveCommit } from "../../repo/checkout.js";
import type { GitOptions } from "../../repo/git.js";
import { blobsOf } from "../../repo/trees.js";
import { asText, compareTexts, digestChange } from "../diff.js";
import type { GitRepository } from "./workspace.js";

export type Pins = Readonly<Record<string, string>>;

export interface Difference {
  readonly path: RepoPath;
  readonly before: Version;
  readonly after: Version;
  readonly unsaved: readonly string[];
}

/** The merge base with the target. On the target itself it is the commit pinned at start. */
export async function baseOf({ checkout, target, mergeBase }: GitRepository, pins: Pins): Promise<string> {
  if (!target.isCurrent) return mergeBase();
  const pin = pins[checkout.name] ?? checkout.head;
  if (pin === checkout.head || (await resolveCommit(checkout, pin))) return pin;
  throw new Failure(
    "usage",
    `The commit that the task started from, ${pin.slice(0, 12)}, is not in this clone.`,
    fetchAdvice(checkout, target.name),
  );
}

export async function findDifferences(
  { checkout, target, workTree, departuresAt }: GitRepository,
  base: string,
): Promise<(Difference & { readonly committed: boolean })[]> {
  const [{ departures: dirty }, old, head, tip] = await Promise.all([
    workTree(),
    departuresAt(base),
    departuresAt(checkout.head),
    departuresAt(target.isCurrent ? base : target.tip),
  ]);
  return [...new Set([...old.keys(), ...head.keys(), ...dirty.keys()])].sort().flatMap((path) => {
    const staged = (old.get(path) ?? head.get(path) ?? dirty.get(path))?.staged ?? "";
    const [before = "", onTarget = "", inHead = "", current = ""] = [old, tip, head, dirty].map(
      (departures) => departures.get(path)?.there ?? staged,
    );
    const after = current === onTarget ? before : current;
    // An empty blob is what `git add --intent-to-add` stages.
    const others = [...new Set([inHead, staged])].filter(
      (version) => ![before, onTarget, current].includes(version) && !(current && isEmptyBlob(blobOf(version))),
    );
    const unsaved = others.map((version) => sha256(`${path}\0${version}`).slice(0, 16));
    return after === before && unsaved.length === 0
      ? []
      : { path, before, after, unsaved, committed: inHead === current };
  });
}

/** `adjust` may take bookkeeping out of a file's new text. */
export async function readChanges(
  { checkout, blobs }: GitRepository,
  differences: readonly Difference[],
  access?: GitOptions,
  adjust?: (path: RepoPath, before: string, after: string) => string,
): Promise<Change[]> {
  const names = blobsOf(differences.flatMap(({ before, after }) => (before === after ? [] : [before, after])));
  const uncommitted = access?.env && openBlobs(checkout.top, access);
  const objects = await (uncommitted ?? blobs).read(names, LIMITS.diffBytes).finally(uncommitted?.close);
  function contentOf({ path, before, after }: Difference): Content {
    if (before === after) return compareTexts("", "");
    if ([before, after].some((version) => modeOf(version) === SUBMODULE_MODE)) return { kind: "submodule" };
    const [old, current] = [before, after].map((version) => (version ? objects.get(blobOf(version)) : Buffer.alloc(0)));
    if (!old || !current) return { kind: "gone" };
    if (old === "large" || current === "large") return { kind: "large" };
    const oldText = asText(old);
    const text = asText(current);
    if (oldText !== undefined && text !== undefined)
      return compareTexts(oldText, adjust ? adjust(path, oldText, text) : text);
    if (isBinary(old) || isBinary(current)) return { kind: "binary" };
    return { kind: "not-utf8", before: decodeKeepingBytes(old), after: decodeKeepingBytes(current) };
  }
  return differences.map((difference) => {
    const { path, before, after } = difference;
    const content = contentOf(difference);
    return {
      path,
      before,
      after,
      unsaved: difference.unsaved,
      content,
      digest: before === after ? "" : digestChange(path, before, after, content),
    };
  });
}
