// Each file's changes, in the order of the tasks' logs. A history follows its file when a task moves it.
import { compareText } from "../../model/order.js";
import type { RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { type End, inferMoves, MOVE_BASES, type Move, type MoveBasis } from "./moves.js";
import { type LoggedFile, type Round, roundsOf } from "./rounds.js";

/** What one task did to one file. */
export interface Step {
  readonly round: Round;
  readonly file: LoggedFile;
  /** Set if this task moved the file here. */
  readonly move?: Move;
  /** The least sure of the moves that the file has made since. */
  readonly movedSince?: MoveBasis;
}

export type Histories = Map<RepoPath, Step[]>;

/** A cancelled task's work never became the file's. */
export const keptSteps = (steps: readonly Step[] = []): Step[] =>
  steps.filter(({ round }) => round.ending !== "cancelled");

function lessSure(known: MoveBasis | undefined, basis: MoveBasis): MoveBasis {
  return known && MOVE_BASES.indexOf(known) > MOVE_BASES.indexOf(basis) ? known : basis;
}

export function followMove(histories: Histories, { from, to, basis }: Move): void {
  const earlier = histories.get(from) ?? [];
  const moved = earlier.map((step) => ({ ...step, movedSince: lessSure(step.movedSince, basis) }));
  histories.delete(from);
  histories.set(to, [...moved, ...(histories.get(to) ?? [])]);
}

function movesIn({ files }: Round, histories: Histories): Move[] {
  const lastBlob = (path: RepoPath): string | undefined => keptSteps(histories.get(path)).at(-1)?.file.after;
  const deleted = new Set(files.filter(({ after }) => !after).map(({ path }) => path));
  const recorded: Move[] = [];
  const arrived: End[] = [];
  for (const { path, before = lastBlob(path), after, movedFrom } of files) {
    if (!after) continue;
    if (movedFrom && deleted.delete(movedFrom)) recorded.push({ from: movedFrom, to: path, basis: "record" });
    else if (!before) arrived.push({ path, blob: after, isNew: before === "" });
  }
  const left = files.filter(({ path }) => deleted.has(path));
  const sources = left.map(({ path, before }) => ({ path, blob: before ?? lastBlob(path) }));
  return [...recorded, ...inferMoves(sources, arrived)];
}

export function loggedHistories(tasks: readonly Task[]): Histories {
  const histories: Histories = new Map();
  const rounds = tasks.flatMap(roundsOf).sort((left, right) => compareText(left.at, right.at));
  for (const round of rounds) {
    const moves = round.ending === "cancelled" ? [] : movesIn(round, histories);
    for (const move of moves) followMove(histories, move);
    const movedAway = new Set(moves.map(({ from }) => from));
    const movesByDestination = new Map(moves.map((move) => [move.to, move]));
    for (const file of round.files.filter(({ path }) => !movedAway.has(path))) {
      const steps = histories.get(file.path) ?? [];
      steps.push({ round, file, move: movesByDestination.get(file.path) });
      histories.set(file.path, steps);
    }
  }
  return histories;
}
