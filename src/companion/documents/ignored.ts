// Refuses a move that would take files out of git's sight.
import { join } from "node:path";
import { Failure } from "../../model/failure.js";
import { childPath, PLANE, PLANE_CONFIG, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import { listSome } from "../../model/wording.js";
import { askGit, splitOutput } from "../../repo/git.js";
import { listProducts } from "../../repo/listing.js";
import type { Moved } from "./relink.js";

const isBelow = (folder: string, path: string): boolean => path.startsWith(`${folder}/`);

/** Those of `paths` that the git repository in `folder` ignores. They need not exist. */
async function ignoredAmong(root: string, folder: string, paths: readonly RepoPath[]): Promise<RepoPath[]> {
  const start = folder ? folder.length + 1 : 0;
  // The "./" keeps git from reading a leading colon as magic.
  const input = paths.map((path) => `./${path.slice(start)}\0`).join("");
  const args = ["check-ignore", "--no-index", "--stdin", "-z"] as const;
  const output = await askGit(join(root, folder), args, { input, patterns: true });
  return splitOutput(output ?? "").map((name) => childPath(folder, name.slice("./".length)));
}

export async function requireNotIgnored(root: string, files: readonly RepoPath[], moved: Moved): Promise<void> {
  const products = listProducts(root);
  // A product that moves as a whole takes its git along.
  const movingProducts = products.filter((product) => moved(product) !== product);
  // A plane that wraps someone else's repository is ignored there as a whole, and is still read.
  const isPlaneIgnored = (await ignoredAmong(root, "", [PLANE_CONFIG])).length > 0;
  const destinations = files
    .filter((path) => moved(path) !== path)
    .filter((path) => !movingProducts.some((product) => isBelow(product, path)))
    .filter((path) => !(isPlaneIgnored && isBelow(PLANE, path) && isBelow(PLANE, moved(path))))
    .map(moved);
  const byRepository = groupBy(destinations, (path) => products.find((product) => isBelow(product, path)) ?? "");
  for (const [folder, paths] of byRepository) {
    const ignored = await ignoredAmong(root, folder, paths);
    if (ignored.length === 0) continue;
    throw new Failure(
      "refused",
      `Nothing was changed, since git would ignore ${listSome(ignored)}.`,
      "Choose another place, or change the rule that `git check-ignore --verbose PATH` names.",
    );
  }
}
