// Whether a task is still to be judged, frozen, or older than the logs.
import { closingOf, hasEvent, lastEvent } from "../../model/log.js";
import { isFinished } from "../../model/task-folder.js";
import type { Verdict } from "../verdict.js";
import type { TaskHistory } from "./facts.js";

export function kindOf(
  { task, targetLog, targetState, committedLogs }: TaskHistory,
  adopting: boolean,
): Verdict["kind"] {
  if (!isFinished(task.state)) return "live";
  if (hasEvent(targetLog, closingOf(task.log))) return "frozen";
  const logs = [task.log, targetLog, ...committedLogs];
  const wasEverLogged = logs.some((log) => lastEvent(log, "started") ?? lastEvent(log, "cancelled"));
  if (wasEverLogged || task.log.fault) return "live";
  const isFinishedOnTarget = targetState !== undefined && isFinished(targetState);
  return adopting || isFinishedOnTarget ? "history" : "live";
}
