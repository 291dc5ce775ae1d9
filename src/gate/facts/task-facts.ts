// Gathers what the gate needs to know of one task.

import type { Change } from "../../model/change.js";
import { closingOf, eventsOf, lastEvent, phaseOf } from "../../model/log.js";
import { childPath, type RepoPath } from "../../model/paths.js";
import {
  CONTRACT_FILE,
  isFinished,
  LOG_FILE,
  locateTaskFile,
  RESEARCH_FILE,
  type TaskFolder,
} from "../../model/task-folder.js";
import { DRAFT_MARK } from "../../parse/receipt.js";
import { readText } from "../../project/project.js";
import { readTask } from "../../project/task-sources.js";
import { resolveCommit } from "../../repo/checkout.js";
import { findSigner } from "../../repo/signatures.js";
import { applyDepartures } from "../../repo/trees.js";
import { isTaskRecord, LESSONS_FILE } from "../bookkeeping.js";
import type { BranchFacts, Dependency, TaskFacts, TaskHistory } from "../case/facts.js";
import { approvalMessage } from "../case/identity.js";
import { kindOf } from "../case/kind.js";
import { termsOf } from "../case/terms.js";
import { readChanges } from "./changes.js";
import { readEvidenceFiles } from "./evidence-files.js";
import { readHistories, taskFilesAt } from "./histories.js";
import { findIgnoredRecords } from "./ignored-records.js";
import type { Workspace } from "./workspace.js";

/** With `prove`, one that lies in done/ without a closing event must have been finished on the target. */
async function readDependencies(
  { root, repositories: [repository] }: Workspace,
  folders: readonly TaskFolder[],
  ids: readonly string[],
  prove: boolean,
): Promise<Dependency[]> {
  const tasks = ids
    .flatMap((id) => folders.filter((folder) => folder.id === id).slice(0, 1))
    .map((folder) => readTask(root, folder, (name) => name === CONTRACT_FILE || name === LOG_FILE));
  const unclosed = tasks.filter(
    (task) => isFinished(task.state) && phaseOf(task) !== "cancelled" && !closingOf(task.log),
  );
  const [inTarget = new Map()] =
    prove && unclosed.length > 0
      ? await taskFilesAt(
          repository,
          unclosed.map(({ id }) => id),
          [repository.target.tip],
        )
      : [];
  const finishedThere = new Set(
    [...inTarget.keys()]
      .flatMap((path) => locateTaskFile(path) ?? [])
      .flatMap(({ id, state }) => (isFinished(state) ? id : [])),
  );
  return ids.map((id) => {
    const task = tasks.find((other) => other.id === id);
    if (!task) return { id };
    const unproven =
      unclosed.includes(task) && (lastEvent(task.log, "started") !== undefined || (prove && !finishedThere.has(id)));
    return { id, title: task.title, phase: unproven ? "unproven" : phaseOf(task) };
  });
}

/** The commits, among those that unlogged receipts name, whose code and contract are the present ones. */
async function findMatchingHeads(
  workspace: Workspace,
  branch: BranchFacts,
  history: TaskHistory,
): Promise<Set<string>> {
  const [repository, ...products] = workspace.repositories;
  const { checkout, workTree, departuresAt } = repository;
  const { task } = history;
  const logged = new Set(eventsOf(task.log, "receipt").flatMap(({ sha256, diff }) => (diff ? sha256 : [])));
  const heads = task.receipts.flatMap(({ validity, hash, head }) =>
    validity === "valid" && !logged.has(hash) && head && /^[\da-f]{7,64}$/.test(head) ? head : [],
  );
  const matching = new Set<string>();
  // One commit cannot speak for several repositories.
  for (const head of products.length > 0 || !branch.compared ? [] : new Set(heads)) {
    const commit = await resolveCommit(checkout, head);
    const tree = commit && applyDepartures((await workTree()).index, await departuresAt(commit));
    const code = tree ? [...tree].filter(([path]) => !isTaskRecord(path) && path !== LESSONS_FILE) : [];
    if (
      !commit ||
      code.length !== branch.tree.size ||
      code.some(([path, version]) => branch.tree.get(path) !== version)
    )
      continue;
    const [base = []] = await taskFilesAt(repository, [task.id], [commit]);
    const [then] = await readHistories(repository.blobs, [task], { base, target: [], policy: [], since: [] });
    if (then && lastEvent(then.baseLog, "amended")?.hash === lastEvent(task.log, "amended")?.hash) matching.add(head);
  }
  return matching;
}

/** A closing event names each file's blobs, so the diff can be made again for as long as git has them. */
async function readClosedChanges({ repositories }: Workspace, { task }: TaskHistory): Promise<Change[]> {
  const files = (closingOf(task.log)?.files ?? []).filter(({ before, after }) =>
    [before, after].every((version) => /^(?:\d{6} [\da-f]+)?$/.test(version)),
  );
  const homeOf = (path: string) =>
    repositories.findLast(({ checkout: { name } }) => !name || path.startsWith(`${name}/`));
  const read = await Promise.all(
    repositories.map((repository) =>
      readChanges(
        repository,
        files
          .filter(({ path }) => homeOf(path) === repository)
          .map((file) => ({ ...file, path: file.path as RepoPath, unsaved: [] })),
      ),
    ),
  );
  return read.flat();
}

export async function gatherTask(
  workspace: Workspace,
  folders: readonly TaskFolder[],
  branch: BranchFacts,
  history: TaskHistory,
): Promise<TaskFacts> {
  const { root } = workspace;
  const { task } = history;
  const [evidenceFiles, dependencies, matchingHeads, closedChanges, ignoredRecords] = await Promise.all([
    readEvidenceFiles(root, [task]),
    readDependencies(
      workspace,
      folders,
      termsOf(history).contract.dependsOn,
      !branch.adopting && kindOf(history, false) === "live",
    ),
    findMatchingHeads(workspace, branch, history),
    kindOf(history, branch.adopting) === "frozen" ||
    closingOf(task.log)?.files.some(({ path, after }) => (branch.tree.get(path as RepoPath) ?? "") !== after)
      ? readClosedChanges(workspace, history)
      : undefined,
    kindOf(history, branch.adopting) === "live" ? findIgnoredRecords(root, [task.path]) : [],
  ]);
  const digest = readText(root, childPath(task.path, RESEARCH_FILE))?.text ?? "";
  const approval = lastEvent(task.log, "approved");
  const signer =
    approval?.signature && branch.signers !== undefined
      ? findSigner(approvalMessage(task.id, approval), approval.signature, branch.signers)
      : undefined;
  return {
    ...history,
    evidenceFiles,
    researchDigest: digest.trim() !== "" && !digest.includes(DRAFT_MARK),
    ignoredRecords,
    dependencies,
    signedBy: new Map(approval && signer ? [[approval.hash, signer]] : []),
    matchingHeads,
    closedChanges,
  };
}
