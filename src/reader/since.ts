// `docs lint --since`: the findings that were not there where the branch began.

import type { Diagnostic } from "../model/diagnostic.js";
import { Failure } from "../model/failure.js";
import { LIMITS } from "../model/limits.js";
import { childPath, type RepoPath } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";
import { locateTaskFile } from "../model/task-folder.js";
import { InvalidConfig } from "../parse/config-layers.js";
import { openBlobs } from "../repo/blobs.js";
import { type Checkout, fetchAdvice, mergeBase, openCheckout, resolveTarget } from "../repo/checkout.js";
import { git, splitOutput } from "../repo/git.js";
import { listProducts } from "../repo/listing.js";
import { type Alterations, loadAltered } from "./altered.js";
import type { Loaded } from "./load.js";
import { sourceLines } from "./source-lines.js";

/** How one repository was at the merge base, where that differs from now. */
interface Base {
  readonly altered: Alterations;
  /** From each old path to the new one. */
  readonly renames: ReadonlyMap<RepoPath, RepoPath>;
}

const TREE_ENTRY = /^\d+ blob (\w+)\t(.+)$/s;
/** In `git diff-index -z --name-status`: a rename with its two paths, or any other change with its one. */
const CHANGE = /R\d+\0([^\0]+)\0([^\0]+)\0|\w\0([^\0]+)\0/g;

/** A product that lacks `ref` is compared with its own last commit. */
async function findBase(checkout: Checkout, product: string, ref: string): Promise<string> {
  const target = await resolveTarget(checkout, ref);
  if (target) return mergeBase(checkout, target);
  if (product) return checkout.head;
  throw new Failure("usage", `There is no branch or commit "${ref}" here.`, fetchAdvice(checkout, ref));
}

function blobsByPath(product: string, tree: Buffer): Map<RepoPath, string> {
  const blobs = new Map<RepoPath, string>();
  for (const entry of splitOutput(tree)) {
    const [, blob, path] = TREE_ENTRY.exec(entry) ?? [];
    if (blob && path) blobs.set(childPath(product, path), blob);
  }
  return blobs;
}

/** `product` is empty for the top repository. `current` are the files that it has now. */
async function readBase(root: string, product: string, ref: string, current: readonly RepoPath[]): Promise<Base> {
  const checkout = await openCheckout(root, product);
  const base = await findBase(checkout, product, ref);
  const { folder } = checkout;
  const [tree, changes] = await Promise.all([
    git(folder, ["ls-tree", "-r", "-z", base]),
    git(folder, ["diff-index", "-z", "--name-status", "--relative", "-M", base, "--"]),
  ]);
  const blobAtBase = blobsByPath(product, tree);
  const changed: RepoPath[] = [];
  const renames = new Map<RepoPath, RepoPath>();
  for (const [, from, to, path] of changes.toString().matchAll(CHANGE)) {
    changed.push(childPath(product, from ?? path ?? ""));
    if (from && to) renames.set(childPath(product, from), childPath(product, to));
  }

  const wanted = changed.flatMap((path) => blobAtBase.get(path) ?? []);
  const blobs = openBlobs(folder);
  const contents = await blobs.read(wanted, LIMITS.sourceBytes).finally(blobs.close);
  const added = current.filter((path) => !blobAtBase.has(path));
  const altered = new Map<RepoPath, Buffer | undefined>();
  for (const path of [...changed, ...added]) {
    const content = contents.get(blobAtBase.get(path) ?? "");
    altered.set(path, content === "large" ? Buffer.alloc(0) : content);
  }
  return { altered, renames };
}

/** A finding is the same one on another line, in a renamed file, and in a task that has moved on. */
function identity({ code, file, message }: Diagnostic, renamed: string = file): string {
  const task = locateTaskFile(renamed);
  const words = message
    .replaceAll(file, "")
    .replace(/(?<=:|line )\d+\b/g, "")
    .replace(/\.ai\/tasks\/\w+\//g, "");
  const place = task ? `${task.id}/${task.file}` : renamed;
  return [code, place, words].join("\0");
}

type KeyOf = (finding: Diagnostic) => string;

/** Takes out each old and new finding that have the same key, pair by pair, and gives what is left of both. */
function pairOff(older: readonly Diagnostic[], oldKey: KeyOf, newer: readonly Diagnostic[], newKey: KeyOf) {
  const waiting = groupBy(older, oldKey);
  const unpaired: Diagnostic[] = [];
  for (const finding of newer) {
    const partner = waiting.get(newKey(finding))?.pop();
    if (!partner) unpaired.push(finding);
  }
  return { older: [...waiting.values()].flat(), newer: unpaired };
}

export async function introducedSince(root: string, loaded: Loaded, ref: string): Promise<Diagnostic[]> {
  const products = listProducts(root);
  const byHome = groupBy(loaded.files, (path) => products.find((product) => path.startsWith(`${product}/`)) ?? "");
  const bases = await Promise.all(
    ["", ...products].map((home) => readBase(root, home, ref, byHome.get(home as RepoPath) ?? [])),
  );
  const renames = new Map(bases.flatMap((base) => [...base.renames]));
  const altered = new Map(bases.flatMap((base) => [...base.altered]));
  const atBase = await loadAltered(loaded, altered).catch((error) => {
    if (!(error instanceof InvalidConfig)) throw error;
    // The branch fixes the configuration, so both sides are read with the fixed one.
    for (const { file } of error.diagnostics) altered.delete(file);
    return loadAltered(loaded, altered);
  });

  // Findings pair off first by the text of their line, so that of two alike it is the new one that is left.
  const oldLine = sourceLines(atBase.readListed);
  const newLine = sourceLines(loaded.readListed);
  const oldKey: KeyOf = (finding) => identity(finding, renames.get(finding.file));
  const newKey: KeyOf = (finding) => identity(finding);
  const oldKeyWithLine: KeyOf = (finding) => oldKey(finding) + oldLine(finding);
  const newKeyWithLine: KeyOf = (finding) => newKey(finding) + newLine(finding);
  const left = pairOff(atBase.model.diagnostics, oldKeyWithLine, loaded.model.diagnostics, newKeyWithLine);
  return pairOff(left.older, oldKey, left.newer, newKey).newer;
}
