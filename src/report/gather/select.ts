// Gathers the dossier of a task, a feature or a branch.

import { setImmediate } from "node:timers/promises";
import { isUnderWay, type Judged, judgeBranch, judgeIn } from "../../gate/ask.js";
import type { BranchFacts } from "../../gate/case/facts.js";
import { baseOf } from "../../gate/facts/changes.js";
import { type Workspace, withWorkspace } from "../../gate/facts/workspace.js";
import { judgeWholeBranch } from "../../gate/judge-branch.js";
import type { BranchVerdict } from "../../gate/verdict.js";
import { Failure } from "../../model/failure.js";
import { sortNaturally } from "../../model/order.js";
import { mapStrings } from "../../model/redact.js";
import type { Selection } from "../../model/report-stamp.js";
import type { Task } from "../../model/task.js";
import type { TaskFolder } from "../../model/task-folder.js";
import { sameName, suggest } from "../../model/wording.js";
import type { Project } from "../../project/project.js";
import { resolveTask } from "../../project/resolve-task.js";
import { listTasks } from "../../project/task-list.js";
import { readTask } from "../../project/task-sources.js";
import { git, splitOutput } from "../../repo/git.js";
import { openListing } from "../../repo/listing.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import type { Dossier } from "../dossier.js";
import { cleanerFor, exactSecrets } from "./redaction.js";

/** The rest of the report's code is loaded only once git has been given its work, so that the two overlap. */
async function loadGatherers() {
  await setImmediate();
  const [{ gatherDossier }, { gatherRest }, { findDocumentsToCheck }] = await Promise.all([
    import("./task.js"),
    import("./rest-of-branch.js"),
    import("./documents-to-check.js"),
    import("../draw/html.js"),
  ]);
  return { gatherDossier, gatherRest, findDocumentsToCheck };
}

interface JudgedBranch {
  readonly branch: BranchFacts;
  readonly tasks: readonly Judged[];
  readonly whole: BranchVerdict;
}

/** What `ai merge` has already judged, perhaps on a run that no log holds. */
export type Given = JudgedBranch | { readonly task: Judged };

type Gathered = Pick<Dossier, "tasks" | "rest" | "docsToCheck">;
type Judge = (task: Task) => Promise<Judged | Failure>;

/** Starts to judge the tasks, one after another. */
function judgeInTurn(tasks: readonly Task[], judge: Judge) {
  let previous: Promise<unknown> = Promise.resolve();
  return tasks.map((task) => {
    const judging = previous.then(() => judge(task));
    previous = judging.catch(() => undefined);
    return { task, judging };
  });
}

async function gatherJudged(
  project: Project,
  folders: readonly TaskFolder[],
  tasks: readonly Task[],
  judge: Judge,
): Promise<Gathered> {
  const started = judgeInTurn(tasks, judge);
  const { gatherDossier, gatherRest, findDocumentsToCheck } = await loadGatherers();
  async function gatherMerge(): Promise<Omit<Gathered, "tasks">> {
    const outcomes = await Promise.all(started.map(({ judging }) => judging));
    const merging = outcomes.filter((outcome) => "verdict" in outcome).filter(({ branch }) => branch.compared);
    const [first] = merging;
    if (!first) return { docsToCheck: [] };
    const changes = merging.flatMap(({ verdict }) => verdict.changes);
    // Git searches the documents while all else is gathered.
    const [docsToCheck, rest] = await Promise.all([
      findDocumentsToCheck(project, first.branch, changes),
      gatherRest(project, first.branch, merging),
    ]);
    return { docsToCheck, rest };
  }
  const files = { root: project.folder, folders, listAmong: openListing(project) };
  const [merge, dossiers] = await Promise.all([
    gatherMerge(),
    Promise.all(started.map(({ task, judging }) => gatherDossier(files, task, judging))),
  ]);
  return { ...merge, tasks: dossiers };
}

/** Where the gate cannot run, as with no git, the report says so. A target that the user named must exist. */
async function gatherTasks(project: Project, ids: readonly string[], base: string | undefined): Promise<Gathered> {
  const folders = listTaskFolders(project.folder);
  const named = await Promise.all(ids.map((id) => resolveTask(project, folders, id, base)));
  const tasks = named.map((folder) => readTask(project.folder, folder));
  function asReason(error: unknown): Failure {
    if (error instanceof Failure && base === undefined) return error;
    throw error;
  }
  async function withGate(workspace: Workspace): Promise<Gathered> {
    // Most of git's work waits for the base. A merged task's verdict can do without one.
    const base = baseOf(workspace.repositories[0], {});
    await (tasks.some(isUnderWay) ? base : base.catch(() => undefined));
    return gatherJudged(project, folders, tasks, (task) => judgeIn(workspace, task).catch(asReason));
  }
  try {
    return await withWorkspace(project, base, withGate, { eager: tasks.some(isUnderWay), folders });
  } catch (error) {
    return gatherJudged(project, folders, tasks, async () => asReason(error));
  }
}

/** The ids of a feature's tasks, but for the cancelled ones. */
function tasksOfFeature(root: string, feature: string): string[] {
  const all = listTasks(root);
  const rows = all.filter((row) => sameName(row.feature, feature) && row.state !== "cancelled");
  if (rows.length > 0) return sortNaturally(rows, ({ id }) => id).map(({ id }) => id);
  const features = all.flatMap((row) => row.feature ?? []);
  const fix = suggest(feature, features, "`ai tasks` lists them.");
  throw new Failure("usage", `No task has the feature "${feature}".`, fix);
}

async function judgeOnRecords(project: Project, base: string | undefined): Promise<JudgedBranch> {
  const { branch, tasks } = await judgeBranch(project, base);
  const verdicts = tasks.map(({ verdict }) => verdict);
  return { branch, tasks, whole: judgeWholeBranch(branch, verdicts) };
}

async function commitSubjects(root: string, { base, head }: BranchFacts): Promise<string[]> {
  const flags = ["-z", "--no-merges", "--reverse", "--no-show-signature", "--encoding=UTF-8", "--format=%s"];
  return splitOutput(await git(root, ["log", ...flags, `${base}..${head}`, "--"])).filter(Boolean);
}

async function gatherBranch(project: Project, name: string | undefined, given: JudgedBranch): Promise<Dossier> {
  const files = { root: project.folder, folders: listTaskFolders(project.folder), listAmong: openListing(project) };
  const { branch, tasks: judged, whole } = given;
  const { gatherDossier, gatherRest, findDocumentsToCheck } = await loadGatherers();
  const inOrder = sortNaturally(judged, ({ task }) => task.id);
  const [commits, docsToCheck, rest, tasks] = await Promise.all([
    judged.length === 0 ? commitSubjects(project.folder, branch) : undefined,
    findDocumentsToCheck(project, branch, branch.changes),
    gatherRest(project, branch, judged),
    Promise.all(inOrder.map((one) => gatherDossier(files, one.task, Promise.resolve(one)))),
  ]);
  const allTasks = branch.tasks.map(({ task }) => task);
  const clean = cleanerFor(exactSecrets(project.folder, allTasks));
  const title = `Changes for ${branch.target}`;
  return {
    kind: "branch",
    title,
    project: name,
    tasks,
    ...mapStrings({ branch: whole, commits }, clean),
    rest,
    docsToCheck,
  };
}

export async function gather(project: Project, selection: Selection, given?: Given): Promise<Dossier> {
  const { task: typed, feature, base } = selection;
  const name = project.config.docs.title ?? project.config.name;
  if (given && "whole" in given) return gatherBranch(project, name, given);
  if (typed !== undefined) {
    const gathered = given
      ? await gatherJudged(project, listTaskFolders(project.folder), [given.task.task], async () => given.task)
      : await gatherTasks(project, [typed], base);
    return { kind: "task", title: gathered.tasks[0]?.task.title ?? typed, project: name, ...gathered };
  }
  if (feature !== undefined) {
    const gathered = await gatherTasks(project, tasksOfFeature(project.folder, feature), base);
    return { kind: "feature", title: gathered.tasks[0]?.task.contract.feature ?? feature, project: name, ...gathered };
  }
  return gatherBranch(project, name, await judgeOnRecords(project, base));
}
