// The workspace's code and its changes, told apart from bookkeeping.
import type { Change, Version } from "../../model/change.js";
import { ADAPTER_MANIFEST, type RepoPath } from "../../model/paths.js";
import { remember } from "../../model/plain-data.js";
import type { Task } from "../../model/task.js";
import { locateTaskFile, type TaskFolder } from "../../model/task-folder.js";
import { allEvidencePaths } from "../../project/linked-files.js";
import { applyDepartures } from "../../repo/trees.js";
import { isTaskRecord, LESSONS_FILE, mustBeListed, withoutLessons } from "../bookkeeping.js";
import { type Difference, findDifferences, readChanges } from "./changes.js";
import type { ChangeSource } from "./packages.js";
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
  const tree = new Map<RepoPath, Version>();
  const untracked = new Set<RepoPath>();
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

/** One repository's differences from its base. */
export interface Comparison extends ChangeSource {
  readonly bookkeeping: readonly RepoPath[];
  readonly uncommitted: readonly RepoPath[];
  readonly masked: readonly RepoPath[];
}

/** The changes that `ai sync` makes. Whatever it changes, it also changes the manifest. */
async function generatedChanges(
  { root }: Workspace,
  { blobs, workTree }: GitRepository,
  changes: readonly Change[],
): Promise<Set<RepoPath>> {
  if (!changes.some(({ path }) => path === ADAPTER_MANIFEST)) return new Set();
  const { index, departures } = await workTree();
  const { regenerated } = await import("./generated.js");
  return regenerated(root, blobs, changes, (path) => index.has(path) || departures.has(path));
}

/** Whether the file is the lessons file, and differs only in what `ai learn` has added. */
const onlyGainsLessons = ({ path, content }: Change): boolean =>
  path === LESSONS_FILE && content.kind === "text" && content.hunks.length === 0;

export async function compare(
  workspace: Workspace,
  repository: GitRepository,
  base: string,
  folders: readonly TaskFolder[],
): Promise<Comparison> {
  const [isBookkeeping, { access, masked }, differences] = await Promise.all([
    bookkeepingTest(workspace, repository, base),
    repository.workTree(),
    findDifferences(repository, base),
  ]);
  const taskOf = remember((id): Task | undefined => {
    const folder = folders.find((one) => one.id === id);
    return folder && workspace.taskIn(folder);
  });
  const adjust = (path: RepoPath, before: string, after: string): string =>
    path === LESSONS_FILE ? withoutLessons(before, after, taskOf) : after;
  const evidenceOf = remember((id) => {
    const task = taskOf(id);
    return new Set(task && allEvidencePaths(task));
  });
  const atBase = new Set(differences.map(({ before }) => before));
  function isUnlistedEvidence({ path, after }: Difference): boolean {
    // One that only moves with its task is not new.
    if (!after || !mustBeListed(path) || atBase.has(after)) return false;
    return !evidenceOf(locateTaskFile(path)?.id ?? "").has(path);
  }
  const mayBeCode = differences.filter((one) => !isBookkeeping(one.path) || isUnlistedEvidence(one));
  const read = await readChanges(repository, mayBeCode, access, adjust);
  const generated = await generatedChanges(workspace, repository, read);
  const changes = read.filter((change) => !generated.has(change.path) && !onlyGainsLessons(change));
  const judged = new Set(changes.map(({ path }) => path));
  const unjudged = differences.map(({ path }) => path).filter((path) => !judged.has(path));
  return {
    changes,
    blobs: repository.blobs,
    bookkeeping: unjudged.filter((path) => isTaskRecord(path) || path === LESSONS_FILE || generated.has(path)),
    uncommitted: differences.filter(({ committed }) => !committed).map(({ path }) => path),
    masked,
  };
}
