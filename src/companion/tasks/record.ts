// Appends to a task's log, and moves its folder to match.
import { isDeepStrictEqual } from "node:util";
import type { Judged } from "../../gate/ask.js";
import { loggedFile } from "../../gate/case/touched-files.js";
import type { CheckId } from "../../gate/checks/table.js";
import { isTakenOver } from "../../gate/verdict.js";
import type { LoggedWork, NewEvent, TaskEvent } from "../../model/events.js";
import { Failure } from "../../model/failure.js";
import { eventsOf, isInherited, loggedPhase, type Phase, workAt } from "../../model/log.js";
import { childPath, folderOf } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import { LOG_FILE, TASKS_FOLDER } from "../../model/task-folder.js";
import { chainEvent } from "../../parse/log.js";
import { readText } from "../../project/project.js";
import { move, removeIfEmpty, writeFile } from "../disk/write.js";
import { relinkNotes } from "../documents/task-notes.js";
import { now } from "../environment.js";

const PHASE_NAMES: Readonly<Record<Phase, string>> = {
  queue: "queued",
  active: "active",
  done: "done",
  archive: "archived",
  cancelled: "cancelled",
};

/** Throws the first failure among these checks. */
export function requireChecks({ verdict }: Judged, ...ids: CheckId[]): void {
  const failed = verdict.checks.find(({ id, passed }) => !passed && ids.includes(id));
  if (failed) throw new Failure("refused", failed.detail, failed.fix);
}

/** Throws unless the log and the folder agree that the task is in one of these phases. */
export function requirePhase({ id, state, log }: Task, allowed: readonly Phase[]): void {
  const phase = loggedPhase(log);
  const agree = state === (phase === "cancelled" ? "archive" : phase);
  if (agree && allowed.includes(phase)) return;
  const toActive =
    state === "queue" || (state === "active" && phase === "queue")
      ? `ai task start ${id}`
      : `ai task reopen ${id} --reason TEXT`;
  const finish = {
    queue: toActive,
    active: toActive,
    done: `ai task done ${id}`,
    archive: `ai archive ${id}`,
    cancelled: `ai task cancel ${id} --reason TEXT`,
  }[phase];
  if (agree)
    throw new Failure(
      "refused",
      `${id} is ${PHASE_NAMES[phase]}.`,
      allowed.includes("active") ? `Run: ${toActive}` : undefined,
    );
  throw new Failure(
    "refused",
    `${id} lies in ${state}/, but by its log it is ${PHASE_NAMES[phase]}.`,
    `Run: ${finish}`,
  );
}

export function appendEvents(root: string, task: Task, events: readonly NewEvent[]): void {
  if (task.log.fault)
    throw new Failure("refused", `The log of ${task.id} is broken. ${task.log.fault.message}`, "Restore it from git.");
  const path = childPath(task.path, LOG_FILE);
  const inherited = task.receipts.filter(({ validity }) => validity !== "draft").map(({ hash }) => hash);
  let text = (readText(root, path)?.text ?? "").replace(/(?<=.)$/, "\n");
  let last: TaskEvent | undefined = task.log.events.at(-1);
  for (const event of events) {
    last = chainEvent(task.id, last, now(), last || inherited.length === 0 ? event : { ...event, inherited });
    text += `${JSON.stringify(last)}\n`;
  }
  writeFile(root, path, text);
}

/** Receipts that were written by hand, or by a command that was killed before it could log them. */
export function unloggedReceipts({ task, verdict }: Judged): NewEvent[] {
  const logged = new Set(eventsOf(task.log, "receipt").map(({ sha256 }) => sha256));
  return task.receipts
    .filter(({ validity, hash }) => validity === "valid" && !logged.has(hash) && !isInherited(task.log, hash))
    .map(({ id, hash, role = "", status = "" }) => ({
      type: "receipt",
      id,
      sha256: hash,
      role,
      status,
      byHand: true,
      ...(verdict.current.includes(hash) ? verdict.binding : { diff: "", contract: "", unsaved: [] }),
    }));
}

/**
 * The task's risk and changed files, unless the log already has them so. They outlive the task, and bind whichever
 * task takes those files over.
 */
function unloggedWork({ task, verdict }: Judged): LoggedWork | undefined {
  const own = verdict.changes.filter((change) => change.permission === "allowed" && !isTakenOver(change));
  const work = { risk: verdict.risk, files: own.map(loggedFile) };
  const logged = workAt(task.log.events) ?? { risk: verdict.risk, files: [] };
  return loggedPhase(task.log) === "active" && !isDeepStrictEqual(work, logged) ? work : undefined;
}

export function record(root: string, judged: Judged, ...events: NewEvent[]): void {
  requireChecks(judged, "log");
  const [first, ...others] = [...unloggedReceipts(judged), ...events];
  if (first) appendEvents(root, judged.task, [{ ...first, work: first.work ?? unloggedWork(judged) }, ...others]);
}

/** A new folder in the archive. */
export const archiveBatch = (name: string): string =>
  `archive/${now().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}_${name}`;

/** The event goes to the log first and the folder follows, so the same command can finish a move that was cut short. */
export async function moveTask(root: string, task: Task, stateFolder: string): Promise<void> {
  const destination = `${TASKS_FOLDER}/${stateFolder}/${task.id}`;
  await relinkNotes(root, task, destination);
  move(root, task.path, destination);
  if (task.state === "archive") removeIfEmpty(root, folderOf(task.path));
}
