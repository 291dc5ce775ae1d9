// Joins tasks and the files that they changed, by the logs and the present files alone.
import { posix } from "node:path";
import { lastEvent } from "../../model/log.js";
import type { Model } from "../../model/model.js";
import { compareText } from "../../model/order.js";
import { baseName, folderOf, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import type { ReadListed } from "../../model/source.js";
import type { Task } from "../../model/task.js";
import { followMove, type Histories, keptSteps, loggedHistories, type Step } from "./histories.js";
import { blobOfText, type End, inferMoves } from "./moves.js";

export interface PlacedStep extends Step {
  /** Where the file is now. Undefined if it is gone. */
  readonly present: RepoPath | undefined;
}

export interface Trail {
  /** By a file's present path. */
  readonly ofFile: ReadonlyMap<RepoPath, readonly Step[]>;
  readonly ofTask: ReadonlyMap<Task, readonly PlacedStep[]>;
}

/** A file that was deleted outside any task is looked for in every build, so that search is bounded. */
const MOST_READ = 500;
const SHA256_DIGITS = 64;

/** The files that are gone though no task deleted or moved them, as after `ai mv`. */
function lostFiles(histories: Histories, { goneFiles }: Model): End[] {
  return [...goneFiles].flatMap((path) => {
    const blob = keptSteps(histories.get(path)).at(-1)?.file.after;
    return blob ? [{ path, blob }] : [];
  });
}

/** The files that a task found in place, each as that task found it. */
function foundByTasks(histories: Histories): End[] {
  return [...histories].flatMap(([path, steps]) => {
    const [first] = keptSteps(steps);
    return first && first.file.before !== "" && !first.move ? [{ path, blob: first.file.before }] : [];
  });
}

/** Those of a lost file's kind that no task has changed. The ones with its name or in its folder are read first. */
function unloggedFiles(
  paths: readonly RepoPath[],
  lost: readonly End[],
  blobAt: (path: RepoPath) => End["blob"],
): End[] {
  const setOf = (part: (path: string) => string): Set<string> => new Set(lost.map(({ path }) => part(path)));
  const extensions = setOf(posix.extname);
  const names = setOf(baseName);
  const folders = setOf(folderOf);
  const nearness = (path: RepoPath): number => (names.has(baseName(path)) ? 2 : Number(folders.has(folderOf(path))));
  const alike = paths.filter((path) => extensions.has(posix.extname(path)));
  const nearestFirst = alike.sort((left, right) => nearness(right) - nearness(left));
  return nearestFirst.map((path, rank) => ({ path, blob: rank < MOST_READ ? blobAt(path) : undefined }));
}

function followUnrecordedMoves(histories: Histories, model: Model, pages: readonly RepoPath[], read: ReadListed): void {
  const lost = lostFiles(histories, model);
  if (lost.length === 0) return;
  const usesSha256 = model.tasks.some(({ log }) => lastEvent(log, "started")?.pins[""]?.length === SHA256_DIGITS);
  function blobAt(path: RepoPath): string | undefined {
    const bytes = read(path);
    return bytes && blobOfText(bytes, usesSha256 ? "sha256" : "sha1");
  }
  const firstAt = (path: RepoPath): string | undefined => keptSteps(histories.get(path))[0]?.round.at;
  const lastAt = (path: RepoPath): string => keptSteps(histories.get(path)).at(-1)?.round.at ?? "";
  const unlogged = pages.filter((path) => firstAt(path) === undefined);
  const moves = inferMoves(lost, [...foundByTasks(histories), ...unloggedFiles(unlogged, lost, blobAt)]);
  // A file that was already there beside the lost one is not that file.
  const possible = moves.filter(({ from, to }) => (firstAt(to) ?? lastAt(from)) >= lastAt(from));
  // The earliest first, so that a file which moved twice takes all of its history along.
  possible.sort((left, right) => compareText(lastAt(left.from), lastAt(right.from)));
  for (const move of possible) followMove(histories, move);
}

/** `pages` are the files that have a page. A file that no task moved is looked for only among them. */
export function followTrail(model: Model, pages: readonly RepoPath[], read: ReadListed): Trail {
  const histories = loggedHistories(model.tasks);
  followUnrecordedMoves(histories, model, pages, read);
  const placed = [...histories].flatMap(([path, steps]) => {
    const present = model.goneFiles.has(path) ? undefined : path;
    return steps.map((step) => ({ ...step, present }));
  });
  return { ofFile: histories, ofTask: groupBy(placed, ({ round }) => round.task) };
}
