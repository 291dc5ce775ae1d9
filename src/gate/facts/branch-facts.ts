// Gathers what the gate needs to know of the branch.

import { hasEvent, lastEvent } from "../../model/log.js";
import { isFinished, TASKS_FOLDER, type TaskFolder } from "../../model/task-folder.js";
import { resolveCommit } from "../../repo/checkout.js";
import { askGit } from "../../repo/git.js";
import { type AllowedSigners, allowedSigners } from "../../repo/signatures.js";
import type { BranchFacts, TaskHistory } from "../case/facts.js";
import { needsVerdict } from "../case/ownership.js";
import { type Focus, readBranchTasks } from "./branch-tasks.js";
import { baseOf } from "./changes.js";
import { compare, readCode } from "./code.js";
import { readEarlierDigests } from "./earlier-bases.js";
import { readEvidenceFiles } from "./evidence-files.js";
import { readForgeApproval } from "./forge-approval.js";
import { guessCommands, readPackages } from "./packages.js";
import { findRevert } from "./revert.js";
import { signerOf } from "./signers.js";
import { readStacks } from "./stacks.js";
import { readUntaskedRun } from "./untasked-run.js";
import type { GitRepository, Workspace } from "./workspace.js";

function hadRecords({ committedLogs, committedReceipts, atBase }: TaskHistory): boolean {
  const hadEnded = atBase !== undefined && isFinished(atBase().state);
  return hadEnded || committedReceipts.length > 0 || committedLogs.some((log) => lastEvent(log, "started"));
}

function signedContracts(tasks: readonly TaskHistory[], signers: AllowedSigners | undefined): Set<string> {
  const signed = new Set<string>();
  for (const { task, baseLog } of tasks) {
    const approval = lastEvent(task.log, "contract-approved");
    if (approval && !hasEvent(baseLog, approval) && signerOf(task, approval, signers)) signed.add(approval.hash);
  }
  return signed;
}

/** A merged task's verdict needs no base, which a shallow clone may lack. */
async function findBase(repository: GitRepository, { task, pins, compared }: Focus): Promise<string> {
  const base = baseOf(repository, pins);
  const mayBeMerged = !compared && task !== undefined && isFinished(task.state);
  return mayBeMerged && repository.checkout.shallow ? base.catch(() => repository.target.tip) : base;
}

/** The branch under review never gives its own policy: it comes from the target, or from before work on the target. */
async function findPolicyCommit({ checkout, target }: GitRepository, base: string, focus: Focus): Promise<string> {
  const closedUnder = focus.policyCommit && (await resolveCommit(checkout, focus.policyCommit));
  if (closedUnder) return closedUnder;
  return target.isCurrent ? base : target.tip;
}

export async function gatherBranch(
  workspace: Workspace,
  folders: readonly TaskFolder[],
  focus: Focus,
): Promise<BranchFacts> {
  const { root, repositories } = workspace;
  const [repository] = repositories;
  const { checkout, target } = repository;
  const bases = await Promise.all(repositories.map((each) => findBase(each, focus)));
  const [base = checkout.head] = bases;
  const policyCommit = await findPolicyCommit(repository, base, focus);

  const toCompare = focus.compared ? repositories : [];
  const [found, comparisons, code, { policy, signers, configured }] = await Promise.all([
    readBranchTasks(workspace, folders, focus, { base, policy: policyCommit }),
    Promise.all(toCompare.map((each, at) => compare(workspace, each, bases[at] ?? base, folders))),
    focus.compared ? readCode(workspace) : undefined,
    workspace.policyAt(policyCommit),
  ]);
  const changes = comparisons.flatMap((one) => one.changes);
  const revert = changes.length > 0 ? await findRevert(repository, base, [...found.present, ...found.gone]) : undefined;
  const isKept = ({ task }: TaskHistory): boolean =>
    task === focus.task || !revert?.tasks.some((undone) => undone.task.id === task.id);
  const present = found.present.filter(isKept);
  const gone = found.gone.filter(isKept);
  const tree = code?.tree ?? new Map();
  const targetHasPlane = configured || Boolean(await askGit(root, ["ls-tree", policyCommit, "--", TASKS_FOLDER]));
  const packages = await readPackages(root, [...tree.keys()], comparisons, policy);
  const withEvidence = present.map(({ task }) => task).filter(({ log }) => lastEvent(log, "evidence"));
  const hasPlane = targetHasPlane || workspace.hasPlane;
  const whole = focus.task === undefined;
  const facts: BranchFacts = {
    target: target.name,
    onTarget: target.isCurrent,
    base,
    head: checkout.head,
    policyCommit,
    policy,
    signers,
    adopting: !targetHasPlane,
    hasPlane,
    compared: focus.compared,
    whole,
    changes,
    bookkeeping: comparisons.flatMap(({ bookkeeping }) => bookkeeping),
    uncommitted: new Set(comparisons.flatMap(({ uncommitted }) => uncommitted)),
    masked: comparisons.flatMap(({ masked }) => masked),
    tree,
    ...packages,
    guessedCommands: hasPlane ? [] : guessCommands([...tree.keys()]),
    untaskedRun: whole ? readUntaskedRun(root) : undefined,
    signedContracts: signedContracts(present, allowedSigners(root, { signers, policyCommit })),
    revert,
    tasks: present,
    evidenceFiles: whole ? await readEvidenceFiles(workspace, withEvidence) : undefined,
    removed: gone.filter(hadRecords).map(({ task }) => task.id),
    dropped: gone.filter((history) => !hadRecords(history) && history.atBase),
  };
  if (!focus.compared) return facts;
  const working = present.filter((history) => needsVerdict(history, facts)).map(({ task }) => task);
  const { reviews } = workspace;
  const [stacks, earlierDigests, forgeApproval] = await Promise.all([
    readStacks(repository, facts),
    readEarlierDigests(repository, base, working, changes),
    reviews && readForgeApproval(workspace, facts, reviews),
  ]);
  return { ...facts, stacks, earlierDigests, forgeApproval };
}
