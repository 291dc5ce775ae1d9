// Gathers the dossier of a task, a feature or a branch.

import { setImmediate } from "node:timers/promises";
import { isUnderWay, type Judged, judgeBranch, judgeIn } from "../../gate/ask.js";
import { baseOf } from "../../gate/facts/changes.js";
import { type Workspace, withWorkspace } from "../../gate/facts/workspace.js";
import { judgeWholeBranch } from "../../gate/judge-branch.js";
import { Failure } from "../../model/failure.js";
import { sortNaturally } from "../../model/order.js";
import { mapStrings } from "../../model/redact.js";
import type { Selection } from "../../model/report-stamp.js";
import type { Task } from "../../model/task.js";
import type { TaskFolder } from "../../model/task-folder.js";
import { sameName, suggest } from "../../model/wording.js";
import type { Project } from "../../project/project.js";
import { listTasks } from "../../project/task-list.js";
import { readTask } from "../../project/task-sources.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import type { Dossier } from "../dossier.js";
import { cleanerFor, exactSecrets } from "./redaction.js";

/** The Markdown pipeline is loaded only once git has been given its work, so that the two overlap. */
async function loadDossier() {
  await setImmediate();
  const [dossier, rest] = await Promise.all([import("./dossier.js"), import("./rest-of-branch.js")]);
  return { ...dossier, ...rest };
}

type Gathered = Pick<Dossier, "tasks" | "rest">;

/** Where the gate cannot run, as with no git, the report says so. A target that the user named must exist. */
async function gatherTasks(
  project: Project,
  folders: readonly TaskFolder[],
  tasks: readonly Task[],
  base: string | undefined,
): Promise<Gathered> {
  const asReason = (error: unknown): Failure => {
    if (error instanceof Failure && base === undefined) return error;
    throw error;
  };
  const gatherAll = async (judge: (task: Task) => Promise<Judged | Failure>): Promise<Gathered> => {
    let previous: Promise<unknown> = Promise.resolve();
    const judgings = tasks.map((task) => {
      const judging = previous.then(() => judge(task));
      previous = judging.catch(() => undefined);
      return [task, judging] as const;
    });
    const { gatherDossier, gatherRest } = await loadDossier();
    const dossiers = await Promise.all(
      judgings.map(([task, judging]) => gatherDossier(project, folders, task, judging)),
    );
    const outcomes = await Promise.all(judgings.map(([, judging]) => judging));
    const merging = outcomes.filter((outcome) => "verdict" in outcome).filter(({ branch }) => branch.compared);
    const [first] = merging;
    return { tasks: dossiers, rest: first && (await gatherRest(project, first.branch, merging)) };
  };
  async function work(workspace: Workspace): Promise<Gathered> {
    // Most of git's work waits for the base.
    await baseOf(workspace.repositories[0], {});
    return gatherAll((task) => judgeIn(workspace, folders, task).catch(asReason));
  }
  return withWorkspace(project, base, work, { eager: tasks.some(isUnderWay), folders }).catch((error) =>
    gatherAll(async () => asReason(error)),
  );
}

export async function gather(project: Project, { task: typed, feature, base }: Selection): Promise<Dossier> {
  const root = project.folder;
  const name = project.config.docs.title ?? project.config.name;
  const folders = listTaskFolders(root);
  if (typed !== undefined) {
    const gathered = await gatherTasks(project, folders, [readTask(root, findTaskFolder(folders, typed))], base);
    return { kind: "task", title: gathered.tasks[0]?.task.title ?? typed, project: name, ...gathered };
  }
  if (feature !== undefined) {
    const all = listTasks(root);
    const rows = sortNaturally(
      all.filter((row) => sameName(row.feature, feature) && row.state !== "cancelled"),
      ({ id }) => id,
    );
    if (rows.length === 0)
      throw new Failure(
        "usage",
        `No task has the feature "${feature}".`,
        suggest(
          feature,
          all.flatMap((row) => row.feature ?? []),
          "`ai tasks` lists them.",
        ),
      );
    const gathered = await gatherTasks(
      project,
      folders,
      rows.map(({ id }) => readTask(root, findTaskFolder(folders, id))),
      base,
    );
    return { kind: "feature", title: gathered.tasks[0]?.task.contract.feature ?? feature, project: name, ...gathered };
  }
  const { branch, tasks: judged } = await judgeBranch(project, base);
  const { gatherDossier, gatherRest } = await loadDossier();
  const tasks = await Promise.all(
    sortNaturally(judged, ({ task }) => task.id).map((one) =>
      gatherDossier(project, folders, one.task, Promise.resolve(one)),
    ),
  );
  const whole = judgeWholeBranch(
    branch,
    judged.map(({ verdict }) => verdict),
  );
  const clean = cleanerFor(
    exactSecrets(
      root,
      branch.tasks.map(({ task }) => task),
    ),
  );
  const rest = await gatherRest(project, branch, judged);
  return {
    kind: "branch",
    title: `Changes for ${branch.target}`,
    project: name,
    tasks,
    branch: mapStrings(whole, clean),
    rest,
  };
}
