// What need not be watched, as git sees it now, and the files of git's own that can change that.
import { join, resolve } from "node:path";
import { isWithin } from "../../model/docs-root.js";
import { baseName, childPath, folderOf, PLAIN_CONFIG, PLANE, type RepoPath } from "../../model/paths.js";
import { runGit, splitOutput } from "../../repo/git.js";
import { listProducts } from "../../repo/listing.js";
import { PRODUCTS_FOLDER } from "../../repo/root.js";

const LIST_IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"] as const;

/** The settings, the plane, the nested products and git's own rules count even where git ignores them. */
function isAlwaysWatched(path: RepoPath): boolean {
  if ([PLAIN_CONFIG, PLANE, PRODUCTS_FOLDER].includes(path)) return true;
  return isWithin(PLANE, path) || folderOf(path) === PRODUCTS_FOLDER || baseName(path) === ".gitignore";
}

/** Git also lists a folder that merely holds nothing but ignored files. A source may yet come to lie in that. */
async function keepIgnoredByRule(repository: string, folders: readonly string[]): Promise<string[]> {
  if (folders.length === 0) return [];
  // With ./ before it, no name is taken for the magic of a pathspec.
  const input = folders.map((folder) => `./${folder}\0`).join("");
  const { stdout } = await runGit(repository, ["check-ignore", "-z", "--stdin"], { input, patterns: true });
  return splitOutput(stdout).map((folder) => folder.slice("./".length));
}

async function ignoredIn(root: string, product: string): Promise<RepoPath[]> {
  const repository = join(root, product);
  const { stdout } = await runGit(repository, LIST_IGNORED);
  const entries = splitOutput(stdout).filter((entry) => entry !== "./");
  const files = entries.filter((entry) => !entry.endsWith("/"));
  const folders = entries.filter((entry) => entry.endsWith("/")).map((entry) => entry.slice(0, -1));
  return [...files, ...(await keepIgnoredByRule(repository, folders))].map((path) => childPath(product, path));
}

const repositoriesIn = (root: string): string[] => ["", ...listProducts(root)];

/** Empty where git cannot answer. */
export async function ignoredPaths(root: string): Promise<Set<RepoPath>> {
  const paths = await Promise.all(repositoriesIn(root).map((product) => ignoredIn(root, product)));
  return new Set(paths.flat().filter((path) => !isAlwaysWatched(path)));
}

/**
 * The index counts because a tracked file is never ignored, and a branch may bring one into an ignored folder. The
 * configuration may name more rules, and has the remote that source links lead to.
 */
async function ruleFilesOf(repository: string): Promise<string[]> {
  const args = ["rev-parse", "--git-path", "index", "--git-path", "info/exclude", "--git-path", "config"] as const;
  const { stdout } = await runGit(repository, args);
  const paths = stdout.toString().split("\n").filter(Boolean);
  return paths.map((path) => resolve(repository, path));
}

/** Their absolute paths. A worktree's lie outside it. */
export async function gitRuleFiles(root: string): Promise<string[]> {
  const paths = await Promise.all(repositoriesIn(root).map((product) => ruleFilesOf(join(root, product))));
  return paths.flat();
}
