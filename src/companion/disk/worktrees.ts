// The repository's other checkouts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit, changeWithGit } from "../../repo/git.js";

/** Where the plane is in each other worktree. */
export async function otherPlaneRoots(root: string): Promise<string[]> {
  const [listed = "", where = ""] = await Promise.all([
    askGit(root, ["worktree", "list", "--porcelain"]),
    askGit(root, ["rev-parse", "--show-toplevel", "--show-prefix"]),
  ]);
  const [top, prefix = ""] = where.split("\n");
  const worktrees = [...listed.matchAll(/^worktree (.+)$/gm)].map(([, path = ""]) => path);
  const others = worktrees.filter((path) => path !== top && existsSync(path));
  return others.map((path) => join(path, prefix).replace(/[\\/]$/, ""));
}

/** Checks out a new branch from HEAD at `destination`. One that an interrupted command left is used as it is. */
export async function addWorktree(folder: string, destination: string, branch: string, head: string): Promise<void> {
  if (existsSync(join(destination, ".git"))) return;
  const tip = await askGit(folder, ["rev-parse", "--quiet", "--verify", `refs/heads/${branch}`]);
  const source = tip === head ? ["--", destination, branch] : ["-b", branch, "--", destination, head];
  await changeWithGit(folder, ["worktree", "add", "--quiet", ...source]);
}
