// One git checkout: where it is, what it has out, and which branch its work will merge into.
import { posix, resolve } from "node:path";
import { Failure } from "../model/failure.js";
import type { RepoPath } from "../model/paths.js";
import { askGit, git, runGit } from "./git.js";

export interface Checkout {
  /** Empty for the plane's own repository, else the product's folder. */
  readonly name: string;
  /** The plane's root, or the product's folder. */
  readonly folder: string;
  readonly top: string;
  readonly objects: string;
  readonly head: string;
  /** Undefined on a detached HEAD. */
  readonly branch?: string;
  readonly shallow: boolean;
  readonly refs: ReadonlyMap<string, string>;
  readonly defaultBranch?: string;
  /** A path of this repository, from the plane's root. One that lies beside the plane starts with `../`. */
  fromGit(path: string): RepoPath;
}

export interface TargetBranch {
  readonly name: string;
  readonly tip: string;
  /** Whether the work is being done on the target itself. */
  readonly isCurrent: boolean;
}

const USUAL_DEFAULTS = ["main", "master", "trunk"];

export async function openCheckout(root: string, name: string): Promise<Checkout> {
  const folder = resolve(root, name);
  const [facts, listed] = await Promise.all([
    runGit(folder, [
      "rev-parse",
      "--show-toplevel",
      "--show-prefix",
      "--git-path",
      "objects",
      "--is-shallow-repository",
      "HEAD",
      "--symbolic-full-name",
      "HEAD",
    ]),
    askGit(folder, ["for-each-ref", "--format=%(refname) %(objectname) %(symref)", "refs/heads", "refs/remotes"]),
  ]);
  if (facts.status !== 0) {
    if (facts.status === undefined) await git(folder, ["version"]);
    const reason =
      listed === undefined
        ? `${name || "This folder"} is not in a git repository.`
        : `${name || "The repository"} has no commit yet.`;
    throw new Failure(
      "usage",
      reason,
      "A task's change is measured against a commit: run `git init` if need be, and commit.",
    );
  }
  const [top = "", prefix = "", objects = "", shallow, head = "", headRef = ""] = facts.stdout.toString().split("\n");
  const rows = (listed ?? "").split("\n").map((row) => row.split(" "));
  const refs = new Map(rows.map(([ref = "", commit = ""]) => [ref, commit]));
  const locals = [...refs.keys()].filter((ref) => ref.startsWith("refs/heads/"));
  const declared = rows.find(([ref]) => ref === "refs/remotes/origin/HEAD")?.[2]?.slice("refs/remotes/origin/".length);
  const usual = USUAL_DEFAULTS.find(
    (branch) => refs.has(`refs/heads/${branch}`) || refs.has(`refs/remotes/origin/${branch}`),
  );
  const branch = /^refs\/heads\/(.+)/.exec(headRef)?.[1];
  return {
    name,
    folder,
    top,
    objects: resolve(folder, objects),
    head,
    branch,
    shallow: shallow === "true",
    refs,
    // A clone's origin/HEAD is whatever its source had out, which may be the very branch under review.
    defaultBranch:
      (declared === branch ? usual : undefined) ?? (declared || usual) ?? (locals.length === 1 ? branch : undefined),
    fromGit: (path) =>
      (name ? `${name}/${path}` : prefix ? posix.relative(`/${prefix}`, `/${path}`) : path) as RepoPath,
  };
}

export async function isAncestor({ top }: Checkout, ancestor: string, descendant: string): Promise<boolean> {
  return (
    ancestor === descendant || (await askGit(top, ["merge-base", "--is-ancestor", ancestor, descendant])) !== undefined
  );
}

export function resolveCommit({ top }: Checkout, revision: string): Promise<string | undefined> {
  return askGit(top, ["rev-parse", "--quiet", "--verify", "--end-of-options", `${revision}^{commit}`]);
}

/** A branch's name means the newer of the local branch and origin's. */
export async function resolveTarget(checkout: Checkout, name: string): Promise<TargetBranch | undefined> {
  const { refs, branch } = checkout;
  const [local, remote] = [refs.get(`refs/heads/${name}`), refs.get(`refs/remotes/origin/${name}`)];
  const isCurrent = name === branch;
  const newer =
    local && remote && !isCurrent && !(await isAncestor(checkout, remote, local)) ? remote : (local ?? remote);
  const tip = refs.get(`refs/remotes/${name}`) ?? newer ?? (await resolveCommit(checkout, name));
  return tip ? { name, tip, isCurrent } : undefined;
}

export function fetchAdvice({ shallow }: Checkout, name: string): string {
  const branch = name.replace(/^origin\//, "");
  return `Fetch it: git fetch ${shallow ? "--unshallow " : ""}origin +refs/heads/${branch}:refs/remotes/origin/${branch}`;
}

export async function mergeBase(checkout: Checkout, { name, tip }: TargetBranch): Promise<string> {
  const base = tip === checkout.head ? tip : await askGit(checkout.top, ["merge-base", checkout.head, tip]);
  if (base) return base;
  if (checkout.shallow)
    throw new Failure(
      "usage",
      `This clone is too shallow to hold the merge base with ${name}.`,
      fetchAdvice(checkout, name),
    );
  throw new Failure(
    "usage",
    `HEAD and ${name} have no commit in common.`,
    "Name the branch that this work will merge into with --base.",
  );
}
