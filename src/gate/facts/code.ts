// The workspace's code and its changes, told apart from bookkeeping.
import type { Version } from "../../model/change.js";
import { remember } from "../../model/collections.js";
import { ADAPTER_MANIFEST, type RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { locateTaskFile, type TaskFolder } from "../../model/task-folder.js";
import { allEvidencePaths } from "../../project/linked-files.js";
import { readTask } from "../../project/task-sources.js";
import { applyDepartures } from "../../repo/trees.js";
import { isTaskRecord, LESSONS_FILE, mustBeListed, withoutLessons } from "../bookkeeping.js";
import { type Difference, findDifferences, readChanges } from "./changes.js";
import { strayOutput } from "./stray-output.js";
import type { GitRepository, Workspace } from "./workspace.js";

/** Tells the files that are not code: bookkeeping, our output while git does not track it, and the pointers to products. */
async function bookkeepingTest(
  { root, repositories }: Workspace,
  repository: GitRepository,
  base = repository.checkout.head,
): Promise<(path: RepoPath) => boolean> {
  const committed = await Promise.all(
    [base, repository.checkout.head].map((commit) => repository.departuresAt(commit)),
  );
  const strays = strayOutput(root, await repository.workTree(), committed);
  const products = repositories.map(({ checkout }) => checkout.name);
  return (path) => isTaskRecord(path) || strays.has(path) || products.includes(path);
}

/** Every file of the code, in all the workspace's repositories, and those of them that git does not track. */
export async function readCode(
  workspace: Workspace,
): Promise<{ tree: Map<RepoPath, Version>; untracked: Set<RepoPath> }> {
  const [tree, untracked] = [new Map<RepoPath, Version>(), new Set<RepoPath>()];
  for (const repository of workspace.repositories) {
    const [{ departures, index }, isBookkeeping] = await Promise.all([
      repository.workTree(),
      bookkeepingTest(workspace, repository),
    ]);
    for (const [path, version] of applyDepartures(index, departures)) {
      if (isBookkeeping(path) || path === LESSONS_FILE) continue;
      tree.set(path, version);
      if (!index.has(path)) untracked.add(path);
    }
  }
  return { tree, untracked };
}

export async function compare(
  workspace: Workspace,
  repository: GitRepository,
  base: string,
  folders: readonly TaskFolder[],
) {
  const [isBookkeeping, { access, index, departures }, differences] = await Promise.all([
    bookkeepingTest(workspace, repository, base),
    repository.workTree(),
    findDifferences(repository, base),
  ]);
  const taskOf = remember((id): Task | undefined => {
    const folder = folders.find((one) => one.id === id);
    return folder && readTask(workspace.root, folder);
  });
  const adjust = (path: RepoPath, before: string, after: string): string =>
    path === LESSONS_FILE ? withoutLessons(before, after, taskOf) : after;
  const atBase = new Set(differences.map(({ before }) => before));
  function isUnlistedEvidence({ path, after }: Difference): boolean {
    // One that only moves with its task is not new.
    if (!after || !mustBeListed(path) || atBase.has(after)) return false;
    const task = taskOf(locateTaskFile(path)?.id ?? "");
    return !task || !allEvidencePaths(task).includes(path);
  }
  const read = await readChanges(
    repository,
    differences.filter((difference) => !isBookkeeping(difference.path) || isUnlistedEvidence(difference)),
    access,
    adjust,
  );
  // Whatever `ai sync` changes, it also changes the manifest.
  const isCode = (path: RepoPath): boolean => index.has(path) || departures.has(path);
  const generated = read.some(({ path }) => path === ADAPTER_MANIFEST)
    ? await (await import("./generated.js")).regenerated(workspace.root, repository.blobs, read, isCode)
    : new Set();
  const changes = read.filter(
    ({ path, content }) =>
      !generated.has(path) && (path !== LESSONS_FILE || content.kind !== "text" || content.hunks.length > 0),
  );
  const judged = new Set(changes.map(({ path }) => path));
  return {
    differences,
    bookkeeping: differences
      .map(({ path }) => path)
      .filter((path) => !judged.has(path) && (isTaskRecord(path) || path === LESSONS_FILE || generated.has(path))),
    changes,
    uncommitted: differences.filter(({ committed }) => !committed).map(({ path }) => path),
  };
}
