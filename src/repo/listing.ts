// Lists the repository's files: those that git does not ignore, less our own output.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { SUBMODULE_MODE } from "../model/change.js";
import {
  baseName,
  childPath,
  folderOf,
  isMarkdown,
  LOCAL_FOLDER,
  PLANE,
  REPORTS_FOLDER,
  type RepoPath,
  SITE_MANIFEST,
} from "../model/paths.js";
import { lazy, unique } from "../model/plain-data.js";
import { TASKS_FOLDER } from "../model/task-folder.js";
import { listFolder, realFolderTest, realPath } from "./files.js";
import { askGit, MOST_PATH_ARGUMENTS, runGit, splitOutput } from "./git.js";
import { isMasked, isMaskOrMountPoint } from "./masks.js";
import { requireNoRepository } from "./refusal.js";
import { PRODUCTS_FOLDER, type Root } from "./root.js";

const FEW_QUESTIONS = 6;
export const LIST_UNIGNORED = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"] as const;

export interface Listing {
  /** Sorted. */
  readonly files: readonly RepoPath[];
  /** Other repositories within this one. Their files are not listed. */
  readonly submodules: readonly RepoPath[];
}

/** The folders under `projects/` that have their own git. */
export function listProducts(root: string): RepoPath[] {
  return listFolder(join(root, PRODUCTS_FOLDER))
    .filter((entry) => entry.isDirectory() && existsSync(join(root, PRODUCTS_FOLDER, entry.name, ".git")))
    .map((entry) => childPath(PRODUCTS_FOLDER, entry.name))
    .sort();
}

/** Whether git lists nothing in `folder`, except perhaps the ignore file that hides the rest. */
export function isIgnoredWhole(folder: string, listed: readonly string[]): boolean {
  const prefix = folder === "" ? "" : `${folder}/`;
  return !listed.some((path) => path.startsWith(prefix) && path !== `${prefix}.gitignore`);
}

async function listRepository(root: string, folder: string): Promise<Listing> {
  const result = await runGit(join(root, folder), [
    "ls-files",
    "-z",
    "-t",
    "--stage",
    "--others",
    "--deleted",
    "--exclude-standard",
  ]);
  if (result.status !== 0) {
    requireNoRepository(join(root, folder), result);
    const { walkFiles } = await import("./walk.js");
    return { files: walkFiles(root, folder), submodules: [] };
  }
  const files = new Set<RepoPath>();
  const submodules = new Set<RepoPath>();
  const gone = new Set<RepoPath>();
  // Entries are "? path", or "TAG mode hash stage<TAB>path". The tag R marks a file that has been deleted.
  for (const entry of splitOutput(result.stdout)) {
    const isTracked = !entry.startsWith("?");
    const name = isTracked ? entry.slice(entry.indexOf("\t") + 1) : entry.slice(2);
    const isRepository = name.endsWith("/") || (isTracked && entry.startsWith(SUBMODULE_MODE, 2));
    const path = childPath(folder, name.replace(/\/$/, ""));
    if (entry.startsWith("R") && !isMasked(root, path)) gone.add(path);
    else if (isRepository) submodules.add(path);
    else if (isTracked || !isMaskOrMountPoint(root, path)) files.add(path);
  }
  // Git still lists the tracked files of a folder that has since become a link.
  const isReal = realFolderTest(root);
  return { files: [...files].filter((path) => !gone.has(path) && isReal(folderOf(path))), submodules: [...submodules] };
}

export async function listFiles({ folder: root, hasPlane }: Root): Promise<Listing> {
  const products = listProducts(root);
  const listings = await Promise.all(["", ...products].map((folder) => listRepository(root, folder)));
  // A plane that wraps someone else's repository is ignored there as a whole, and is still ours to read.
  if (hasPlane && isIgnoredWhole(PLANE, listings[0]?.files ?? [])) {
    const { walkIgnoredFolder } = await import("./walk.js");
    listings.push({ files: walkIgnoredFolder(root, PLANE), submodules: [] });
  }

  const files = unique(listings.flatMap((listing) => listing.files));
  const sites = files.filter((path) => baseName(path) === SITE_MANIFEST).map(folderOf);
  const ours = [...sites, LOCAL_FOLDER, REPORTS_FOLDER, `${PLANE}/_site`].map((folder) => `${folder}/`);
  return {
    files: files.filter((path) => !ours.some((prefix) => path.startsWith(prefix))).sort(),
    submodules: listings.flatMap((listing) => listing.submodules).filter((path) => !products.includes(path)),
  };
}

/** Gives those of `paths`, and of the files that they link to, that a full listing would hold. It may give others too. */
export type ListAmong = (paths: readonly RepoPath[]) => Promise<ReadonlySet<RepoPath>>;

/** For a caller that asks again and again while no file changes. After a few questions, git is asked once for all. */
export function openListing(root: Root): ListAmong {
  async function listUnignored(paths: readonly RepoPath[]): Promise<Set<string>> {
    const output = await askGit(root.folder, [...LIST_UNIGNORED, "--", ...paths]);
    return new Set(splitOutput(output ?? ""));
  }
  const allUnignored = lazy(() => listUnignored([]));
  const fullListing = lazy(async () => new Set((await listFiles(root)).files));
  let questions = 0;
  return async (paths) => {
    const wanted = paths.flatMap((path) => {
      const real = realPath(root.folder, path);
      return real === undefined ? [] : [path, real];
    });
    if (wanted.length === 0) return new Set();
    if (wanted.length > MOST_PATH_ARGUMENTS) return fullListing();
    questions++;
    const unignored = await (questions > FEW_QUESTIONS ? allUnignored() : listUnignored(wanted));
    return wanted.every((path) => unignored.has(path)) ? new Set(wanted) : fullListing();
  };
}

export const listAmong = (root: Root, paths: readonly RepoPath[]): ReturnType<ListAmong> => openListing(root)(paths);

/** Undefined where one call to git is not enough: there are products, or git ignores the plane. */
async function askGitForDocuments(root: string): Promise<RepoPath[] | undefined> {
  if (listProducts(root).length > 0) return undefined;
  const patterns = [":(icase)*.md", ":(icase)*.markdown", `:(exclude)${TASKS_FOLDER}`];
  const args = [...LIST_UNIGNORED, `--exclude=**/${TASKS_FOLDER}/`, "--", ...patterns] as const;
  const output = await askGit(root, args, { patterns: true });
  return output?.includes(`${PLANE}/`) ? (splitOutput(output) as RepoPath[]).sort() : undefined;
}

/** The Markdown outside tasks, without a walk through the tasks, which are most of a large plane. */
export async function listDocuments(root: Root): Promise<RepoPath[]> {
  const files = (await askGitForDocuments(root.folder)) ?? (await listFiles(root)).files;
  const isReal = realFolderTest(root.folder);
  return files.filter((path) => isMarkdown(path) && !path.startsWith(`${TASKS_FOLDER}/`) && isReal(folderOf(path)));
}
