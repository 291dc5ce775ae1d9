// The tasks that changed a file, and the files that a task changed.
import { compareText, sortNaturally } from "../../../model/order.js";
import type { RepoPath } from "../../../model/paths.js";
import type { Task } from "../../../model/task.js";
import type { Step } from "../../../validate/trail/histories.js";
import type { MoveBasis } from "../../../validate/trail/moves.js";
import { roundsOf } from "../../../validate/trail/rounds.js";
import type { PlacedStep } from "../../../validate/trail/trail.js";
import { stageBadge } from "../../task/stage-badge.js";
import type { ChangedFilesView, ChangedFileView, ChangingTasksView, StagedTaskView } from "../../views/site-tasks.js";
import type { Page } from "../page.js";
import type { WorkItem } from "./work.js";

const MOST_FILES = 300;
const MOST_TASKS = 200;
const MOST_UNFOLDED = 10;

const INFERENCES: Readonly<Record<MoveBasis, string | undefined>> = {
  record: undefined,
  content: "move inferred from its content",
  name: "move inferred from its name",
};

/** Until a task is closed, its log does not tell a new file from an edited one. */
function changeOf({ file, move }: Step): string {
  if (move) return "Moved";
  if (!file.after) return "Deleted";
  if (file.before === undefined) return "Changed";
  return file.before ? "Modified" : "Added";
}

function inferenceOf({ move, movedSince }: Step): string | undefined {
  return INFERENCES[movedSince ?? "record"] ?? INFERENCES[move?.basis ?? "record"];
}

function taskView(page: Page, { task, stage }: WorkItem): StagedTaskView {
  return { href: `${page.link(task).href}#files`, title: task.title, stageBadge: stageBadge(stage) };
}

/** The latest first. Undefined if there are none. */
export function tasksThatChanged(page: Page, path: RepoPath): ChangingTasksView | undefined {
  const steps = page.trail().ofFile.get(path);
  if (!steps?.length) return undefined;
  const latestFirst = steps.toReversed().sort((left, right) => compareText(right.round.at, left.round.at));
  const tasks = latestFirst.slice(0, MOST_TASKS).flatMap((step) => {
    const { round, file, move } = step;
    const item = page.work.byTask.get(round.task);
    if (!item) return [];
    return {
      ...taskView(page, item),
      change: changeOf(step),
      from: move?.from,
      formerPath: file.path === path ? undefined : file.path,
      at: round.at,
      inference: inferenceOf(step),
    };
  });
  return {
    shown: tasks.slice(0, MOST_UNFOLDED),
    folded: tasks.slice(MOST_UNFOLDED),
    omitted: steps.length - tasks.length,
  };
}

/** A log learns of a change only at the task's next command, so until then the contract is all that there is. */
export function tasksThatMayChange(page: Page, path: RepoPath): StagedTaskView[] {
  const steps = page.trail().ofFile.get(path) ?? [];
  const logged = new Set(steps.map(({ round }) => round.task));
  const unlogged = page.mentionsOf(path).allowedBy.filter(({ task }) => !logged.has(task));
  return unlogged.map((item) => taskView(page, item));
}

/** The file's own page, or else the forge's. */
function hrefOfFile(page: Page, path: RepoPath): string | undefined {
  const hasPage = page.model.byPath.has(path) || page.code?.files.has(path);
  return hasPage ? page.to(page.router.entry(path)) : page.sourceHref(path);
}

function fileView(page: Page, step: PlacedStep): ChangedFileView {
  const { file, move, present } = step;
  return {
    title: file.path,
    href: present && hrefOfFile(page, present),
    change: changeOf(step),
    from: move?.from,
    presentPath: present === file.path ? undefined : present,
    isGone: present === undefined && file.after !== "",
    inference: inferenceOf(step),
  };
}

/** Undefined for a task that has not started. */
export function changedFilesView(page: Page, task: Task): ChangedFilesView | undefined {
  const last = roundsOf(task).at(-1);
  if (!last && task.state === "queue") return undefined;
  const steps = sortNaturally(page.trail().ofTask.get(task) ?? [], ({ file }) => file.path);
  const files = steps.slice(0, MOST_FILES).map((step) => fileView(page, step));
  return { files, omitted: steps.length - files.length, ending: last?.ending, at: last?.at };
}
