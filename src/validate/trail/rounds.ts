// The files that a task's log says it changed.
import { blobOf } from "../../model/change.js";
import { type EventOf, SHORT_BLOB, type TaskEvent } from "../../model/events.js";
import { phaseOf } from "../../model/log.js";
import type { RepoPath } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import type { Task } from "../../model/task.js";

export interface LoggedFile {
  readonly path: RepoPath;
  /** The start of a blob id, or empty for no file. Only a closing says what was there `before`. */
  readonly before?: string;
  readonly after: string;
  readonly movedFrom?: RepoPath;
}

/** A task's work from one start to the next, as it was last logged. A task starts again if it is reopened after a merge. */
export interface Round {
  readonly task: Task;
  readonly at: string;
  /** Only "closed" work has passed the gate. */
  readonly ending: "closed" | "open" | "cancelled";
  readonly files: readonly LoggedFile[];
}

const shortBlob = (version: string): string => blobOf(version).slice(0, SHORT_BLOB);

function closedFiles({ files }: EventOf<"done">): LoggedFile[] {
  return files
    .filter(({ before, after }) => before !== after)
    .map(({ path, before, after, movedFrom }) => ({
      path: path as RepoPath,
      before: shortBlob(before),
      after: shortBlob(after),
      movedFrom: movedFrom as RepoPath | undefined,
    }));
}

/** What an earlier closing said of a file's origin still holds after the task is reopened. */
function filesAt(event: TaskEvent, earlier: readonly LoggedFile[]): LoggedFile[] | undefined {
  if (event.type === "done") return closedFiles(event);
  if (!event.work) return undefined;
  const known = new Map<string, LoggedFile>(earlier.map((file) => [file.path, file]));
  const present = event.work.files.filter(({ undone }) => !undone);
  return present.map(({ path, blob }) => ({ ...known.get(path), path: path as RepoPath, after: blob }));
}

function readRounds(task: Task): Round[] {
  const rounds: Round[] = [];
  let round: Round | undefined;
  for (const event of task.log.events) {
    // A cancelled task that starts again goes on with the same work.
    if (event.type === "started" && round?.ending === "closed") {
      rounds.push(round);
      round = undefined;
    }
    const files = filesAt(event, round?.files ?? []);
    if (files) round = { task, at: event.at, ending: event.type === "done" ? "closed" : "open", files };
    if (round && event.type === "reopened") round = { ...round, ending: "open" };
  }
  if (round) rounds.push(phaseOf(task) === "cancelled" ? { ...round, ending: "cancelled" } : round);
  return rounds;
}

export const roundsOf = rememberFor(readRounds);

/** The files that tasks have changed, and that are not among `files`. */
export function findGoneFiles(tasks: readonly Task[], isFile: (path: RepoPath) => boolean): Set<RepoPath> {
  const paths = tasks.flatMap(roundsOf).flatMap(({ files }) => files.map(({ path }) => path));
  return new Set(paths.filter((path) => !isFile(path)));
}
