// The git side of a plane: its own repository and its products', each with its target and its work tree.

import { join } from "node:path";
import { Failure } from "../../model/failure.js";
import type { RepoPath } from "../../model/paths.js";
import { lazy, remember, rememberFor } from "../../model/plain-data.js";
import type { ForgeReviews } from "../../model/reviews.js";
import type { Task } from "../../model/task.js";
import type { TaskFolder } from "../../model/task-folder.js";
import type { Project } from "../../project/project.js";
import { readTask } from "../../project/task-sources.js";
import { type Blobs, openBlobs } from "../../repo/blobs.js";
import {
  type Checkout,
  fetchAdvice,
  mergeBase,
  openCheckout,
  resolveTarget,
  type TargetBranch,
} from "../../repo/checkout.js";
import { type ListAmong, listProducts, openListing } from "../../repo/listing.js";
import { scratchFolders } from "../../repo/scratch.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { type Departures, readDepartures } from "../../repo/trees.js";
import { readWorkTree, type Treatment, type WorkTree } from "../../repo/work-tree.js";
import { isOurOutput, isTaskRecord, mustBeListed } from "../bookkeeping.js";
import { isLeftBySandbox, requireVisible } from "./masked-files.js";
import { type CommittedPolicy, readPolicy } from "./policy.js";

export interface GitRepository {
  readonly checkout: Checkout;
  readonly target: TargetBranch;
  readonly blobs: Blobs;
  readonly workTree: () => Promise<WorkTree>;
  readonly mergeBase: () => Promise<string>;
  readonly departuresAt: (commit: string) => Promise<Departures>;
}

export interface Workspace {
  readonly root: string;
  readonly hasPlane: boolean;
  readonly reviews?: ForgeReviews;
  readonly folders: readonly TaskFolder[];
  /** The plane's own repository comes first. */
  readonly repositories: readonly [GitRepository, ...GitRepository[]];
  readonly listAmong: ListAmong;
  /** Each of the `folders` is read once. */
  readonly taskIn: (folder: TaskFolder) => Task;
  policyAt(commit: string): Promise<CommittedPolicy>;
}

export interface WorkspaceOptions {
  /** Reads the work tree while the target is being found. */
  readonly eager?: boolean;
  /** Looks into every finished task's folder too. */
  readonly thorough?: boolean;
  /** The tasks on disk, if they have been listed already. */
  readonly folders?: readonly TaskFolder[];
}

async function requireTarget(checkout: Checkout, name: string | undefined): Promise<TargetBranch> {
  if (name === undefined)
    throw new Failure(
      "usage",
      `It is not clear which branch ${checkout.name || "this work"} will merge into.`,
      "Name it with --base, or set gate.target.",
    );
  const target = await resolveTarget(checkout, name);
  if (!target) throw new Failure("usage", `There is no branch or commit "${name}" here.`, fetchAdvice(checkout, name));
  return target;
}

/** The setting is read from the default branch, since the branch under review could name itself. */
async function planeTarget(
  project: Project,
  checkout: Checkout,
  policyAt: Workspace["policyAt"],
): Promise<TargetBranch> {
  const { defaultBranch } = checkout;
  const usual = defaultBranch === undefined ? undefined : await resolveTarget(checkout, defaultBranch);
  const atDefault = usual && (await policyAt(usual.tip));
  const policy = atDefault?.configured ? atDefault.policy : project.config.policy;
  const name = policy.target ?? usual?.name;
  return usual && name === usual.name ? usual : requireTarget(checkout, name);
}

/** A product merges into the branch of the same name as the plane's target, or else into its own default branch. */
async function productTarget(checkout: Checkout, ofPlane: TargetBranch): Promise<TargetBranch> {
  const sameName = await resolveTarget(checkout, ofPlane.name);
  return sameName ?? requireTarget(checkout, checkout.defaultBranch);
}

function withTarget(opened: Omit<GitRepository, "target" | "mergeBase">, target: TargetBranch): GitRepository {
  return { ...opened, target, mergeBase: lazy(() => mergeBase(opened.checkout, target)) };
}

/** Runs `work` on the workspace as it is now. `base` names the target. */
export async function withWorkspace<Value>(
  project: Project,
  base: string | undefined,
  work: (workspace: Workspace) => Promise<Value>,
  { eager, thorough, folders = listTaskFolders(project.folder) }: WorkspaceOptions = {},
): Promise<Value> {
  const root = project.folder;
  const products = listProducts(root);
  const blobsIn = remember((name) => openBlobs(join(root, name)));
  const policyAt = remember((commit) => readPolicy(root, blobsIn(""), commit));
  const scratch = scratchFolders();
  function treat(path: RepoPath, isTracked: boolean): Treatment {
    if (products.includes(path)) return "skip";
    if (!isTracked && (isOurOutput(path) || isLeftBySandbox(root, path))) return "skip";
    return isTaskRecord(path) && !mustBeListed(path) ? "note" : "hash";
  }
  const reads: Promise<unknown>[] = [];
  async function open(name: string) {
    const checkout = await openCheckout(root, name);
    const isProduct = name !== "";
    const skippable = thorough || isProduct ? undefined : folders;
    const workTree = lazy(() => readWorkTree(checkout, scratch.make, treat, skippable).then(requireVisible));
    if (eager) reads.push(workTree().catch(() => undefined));
    return {
      checkout,
      workTree,
      blobs: blobsIn(name),
      departuresAt: remember((commit) => readDepartures(checkout, commit)),
    };
  }
  try {
    const [own, others] = await Promise.all([open(""), Promise.all(products.map(open))]);
    const named = base === undefined ? undefined : await requireTarget(own.checkout, base);
    const target = named ?? (await planeTarget(project, own.checkout, policyAt));
    const rest = await Promise.all(
      others.map(async (other) => withTarget(other, await productTarget(other.checkout, target))),
    );
    return await work({
      root,
      hasPlane: project.hasPlane,
      reviews: project.reviews,
      folders,
      listAmong: openListing({ folder: root, hasPlane: true }),
      taskIn: rememberFor((folder: TaskFolder) => readTask(root, folder)),
      policyAt,
      repositories: [withTarget(own, target), ...rest],
    });
  } finally {
    await Promise.all(reads);
    for (const name of ["", ...products]) blobsIn(name).close();
    scratch.removeAll();
  }
}
