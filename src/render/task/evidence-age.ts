// Whether the code has changed since an item of evidence was added, or since a run was made.
import { blobOf } from "../../model/change.js";
import type { TaskEvent } from "../../model/events.js";
import { phaseOf, workAt } from "../../model/log.js";
import { isDocument } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import type { Task } from "../../model/task.js";
import { evidencePaths } from "../../validate/evidence.js";
import type { Judgement } from "./judgement.js";

type Files = readonly { readonly path: string; readonly blob: string }[];

/** The files that the task changes. Where no verdict has them, they are as its log last saw them. */
function presentFiles(task: Task, verdict: Judgement | undefined): Files {
  const isJudged = verdict?.kind === "live" && phaseOf(task) !== "cancelled";
  if (!isJudged) return workAt(task.log.events)?.files ?? [];
  // The log keeps only the files that are in scope.
  const own = verdict.changes.filter(({ permission }) => permission === "allowed");
  return own.map(({ path, after }) => ({ path, blob: blobOf(after) }));
}

/** A log keeps only the start of a blob id, and nothing for a deleted file. */
function isSameBlob(logged: string, present: string | undefined): boolean {
  if (logged === "" || present === undefined) return logged === present;
  return present.startsWith(logged);
}

const evidenceFilesOf = rememberFor(
  (task: Task) => new Set<string>(task.evidence.flatMap((item) => evidencePaths(task, item))),
);

/** False where the log cannot tell. Documents, and the evidence files themselves, are not code. */
export function codeChangedSince(task: Task, event: TaskEvent | undefined, verdict: Judgement | undefined): boolean {
  // Version 1 did not log the files.
  if (!event || event.version === 1) return false;
  const evidence = evidenceFilesOf(task);
  const codeAmong = (files: Files): Files => files.filter(({ path }) => !isDocument(path) && !evidence.has(path));
  const before = codeAmong(workAt(task.log.events.slice(0, event.sequence))?.files ?? []);
  const present = new Map(codeAmong(presentFiles(task, verdict)).map(({ path, blob }) => [path, blob]));
  return before.length !== present.size || before.some(({ path, blob }) => !isSameBlob(blob, present.get(path)));
}
