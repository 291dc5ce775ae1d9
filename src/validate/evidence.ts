// Compares each evidence file with the hash in its record.
import type { EventOf } from "../model/events.js";
import { eventsOf } from "../model/log.js";
import type { Model } from "../model/model.js";
import { childPath, type RepoPath, resolvePath } from "../model/paths.js";
import type { Evidence } from "../model/records.js";
import type { Task } from "../model/task.js";
import { followMove, isFinished, TASKS_FOLDER, type TaskFolder } from "../model/task-folder.js";

/**
 * `matches` and `mismatch` compare a file with its hash. `unhashed` is a file whose record has no hash. `missing` is a
 * file that should be in the repository and is not. `no-file` is an item that promises none.
 * `empty` is in place of `matches` or `unhashed`, for a file that holds nothing but white space.
 * A reference whose file differs or is gone is `changed` while the task is open, and `changed-since` once it has ended.
 */
export type EvidenceState =
  "matches" | "empty" | "mismatch" | "unhashed" | "missing" | "no-file" | "changed" | "changed-since";

/**
 * Whether the item names a file of the project, which later work may change. `ai evidence add` logs each item and
 * keeps every copy in the task's folder, so a logged item whose file lies elsewhere is a reference.
 */
export function isByReference({ log }: Task, { id, artifact }: Evidence): boolean {
  if (!artifact || artifact.path.startsWith(`${TASKS_FOLDER}/`)) return false;
  return eventsOf(log, "evidence").some((event) => event.id === id);
}

/** The claim of a test that was given none of its own. */
export const claimOfTest = (name: string): string => `The test "${name}" passes.`;

/** A removed item's id is never used again, since receipts may name it. */
export function removalOf({ log }: Task, id: string): EventOf<"evidence-removed"> | undefined {
  return eventsOf(log, "evidence-removed").find((event) => event.id === id);
}

/** Where an item's file may be: its path is from the root, or else from the task's folder. */
export function evidencePaths(task: TaskFolder, { artifact }: Evidence): RepoPath[] {
  const written = artifact?.path.replaceAll("\\", "/") ?? "";
  const isAbsoluteOrUrl = /^(?:\/|[a-z]+:)/i.test(written);
  const path = isAbsoluteOrUrl ? undefined : resolvePath("", written);
  if (!path) return [];
  const fromRoot = followMove(path, (id) => (id === task.id ? task.path : undefined));
  return [fromRoot, childPath(task.path, path)];
}

export function checkEvidence(
  task: Task,
  item: Evidence,
  files: Model["evidenceFiles"],
): { state: EvidenceState; path?: RepoPath } {
  const file = evidencePaths(task, item)
    .map((path) => files.get(path))
    .find(Boolean);
  const expected = item.artifact?.sha256;
  if (expected && file?.hashes.includes(expected))
    return { state: file.isEmpty ? "empty" : "matches", path: file.path };
  if (isByReference(task, item))
    return { state: isFinished(task.state) ? "changed-since" : "changed", path: file?.path };
  if (file && expected) return { state: "mismatch", path: file.path };
  if (file) return { state: file.isEmpty ? "empty" : "unhashed", path: file.path };
  const promised = item.artifact && item.storage === "committed" && item.availability === "available";
  return { state: promised ? "missing" : "no-file" };
}
