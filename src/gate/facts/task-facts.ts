// Gathers what the gate needs to know of one task.

import type { Change } from "../../model/change.js";
import { closingOf, lastEvent, loggedPhase } from "../../model/log.js";
import { childPath, type RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { RESEARCH_FILE } from "../../model/task-folder.js";
import { DRAFT_MARK } from "../../parse/receipt.js";
import { readText } from "../../project/project.js";
import { checkoutOf } from "../../repo/checkout.js";
import { type AllowedSigners, allowedSigners } from "../../repo/signatures.js";
import type { BranchFacts, TaskFacts, TaskHistory, UnstoredRecord } from "../case/facts.js";
import { kindOf } from "../case/kind.js";
import { changeSetOf } from "../case/ownership.js";
import { termsOf } from "../case/terms.js";
import { isWellFormed, readChanges } from "./changes.js";
import { readDependencies } from "./dependencies.js";
import { readEvidenceFiles } from "./evidence-files.js";
import { findMatchingHeads } from "./matching-heads.js";
import { readMergedWork } from "./merged-work.js";
import { signerOf } from "./signers.js";
import { findUnstoredRecords } from "./unstored-records.js";
import type { Workspace } from "./workspace.js";

/** A closing event names each file's blobs, so the diff can be made again for as long as git has them. */
async function readClosedChanges({ repositories }: Workspace, task: Task): Promise<Change[]> {
  const logged = closingOf(task.log)?.files ?? [];
  const files = logged.filter(({ before, after }) => isWellFormed(before) && isWellFormed(after));
  const differences = files.map((file) => ({ ...file, path: file.path as RepoPath }));
  const checkouts = repositories.map(({ checkout }) => checkout);
  const reads = repositories.map((repository) => {
    const own = differences.filter(({ path }) => checkoutOf(checkouts, path) === repository.checkout);
    return readChanges(repository, own);
  });
  return (await Promise.all(reads)).flat();
}

function hasChangedSinceClosing({ log }: Task, { tree }: BranchFacts): boolean {
  const files = closingOf(log)?.files ?? [];
  return files.some(({ path, after }) => (tree.get(path as RepoPath) ?? "") !== after);
}

async function readMergedChanges({ repositories }: Workspace, branch: BranchFacts, history: TaskHistory) {
  const { atBase, baseLog } = history;
  if (!branch.compared || !atBase || loggedPhase(baseLog) !== "active") return undefined;
  const { judged } = changeSetOf(branch, history);
  const hasNewWork = judged.some(({ permission }) => permission === "allowed");
  return hasNewWork ? undefined : readMergedWork(repositories[0], branch.base, atBase());
}

/** Only the latest approval can count, so only its signature is checked. */
function approvalSigners(task: Task, signers: AllowedSigners | undefined): Map<string, string> {
  const approval = lastEvent(task.log, "approved");
  const signer = approval && signerOf(task, approval, signers);
  return new Map(signer ? [[approval.hash, signer]] : []);
}

async function gatherTask(
  workspace: Workspace,
  branch: BranchFacts,
  history: TaskHistory,
  findingUnstored: Promise<readonly UnstoredRecord[]>,
): Promise<TaskFacts> {
  const { root, folders } = workspace;
  const { task } = history;
  const kind = kindOf(history, branch.adopting);
  const provesDependencies = kind === "live" && !branch.adopting;
  const needsClosedChanges = kind === "frozen" || hasChangedSinceClosing(task, branch);
  const [evidenceFiles, dependencies, matchingHeads, closedChanges, mergedChanges, unstored] = await Promise.all([
    readEvidenceFiles(workspace, [task]),
    readDependencies(workspace, folders, termsOf(history).contract.dependsOn, provesDependencies),
    findMatchingHeads(workspace, branch, task),
    needsClosedChanges ? readClosedChanges(workspace, task) : undefined,
    readMergedChanges(workspace, branch, history),
    findingUnstored,
  ]);
  const digest = readText(root, childPath(task.path, RESEARCH_FILE))?.text ?? "";
  return {
    ...history,
    evidenceFiles,
    researchDigest: digest.trim() !== "" && !digest.includes(DRAFT_MARK),
    unstoredRecords: unstored.filter(({ path }) => path.startsWith(`${task.path}/`)),
    dependencies,
    signedBy: approvalSigners(task, allowedSigners(root, branch)),
    matchingHeads,
    closedChanges,
    mergedChanges,
  };
}

function liveFolders({ adopting }: BranchFacts, histories: readonly TaskHistory[]): RepoPath[] {
  return histories.filter((history) => kindOf(history, adopting) === "live").map(({ task }) => task.path);
}

/** `findingUnstored` is for a caller that has asked git already. */
export async function gatherTasks(
  workspace: Workspace,
  branch: BranchFacts,
  histories: readonly TaskHistory[],
  findingUnstored = findUnstoredRecords(workspace.root, liveFolders(branch, histories)),
): Promise<TaskFacts[]> {
  const facts: TaskFacts[] = [];
  for (const history of histories) facts.push(await gatherTask(workspace, branch, history, findingUnstored));
  return facts;
}
