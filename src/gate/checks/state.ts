// Checks that the task has been started, and came to its folder through the gate.
import { closingOf, lastEvent, loggedPhase } from "../../model/log.js";
import { isFinished } from "../../model/task-folder.js";
import type { Case } from "../case/case.js";
import { fail, type Result } from "../verdict.js";
import { reopenCommand } from "./wording.js";

export function checkState({ task, kind }: Case): Result | undefined {
  const reopen = reopenCommand(task.id);
  if (kind === "history") {
    const detail = "It was finished before this plane kept logs. No gate has checked what its records say.";
    return fail("claimed", detail, `To judge new work under it: ${reopen}`);
  }
  if (loggedPhase(task.log) === "cancelled") return fail("checked", "The task was cancelled.", reopen);
  if (isFinished(task.state) && !closingOf(task.log)) {
    const detail = `The folder is in ${task.state}/, but the log has no closing event: it was moved by hand, not through the gate.`;
    return fail("missing", detail, reopen);
  }
  const isStarted = task.state !== "queue" && lastEvent(task.log, "started") !== undefined;
  // A broken log may hide the start, and fails a check of its own.
  if (isStarted || task.log.fault) return undefined;
  return fail(
    "missing",
    "The task has not been started, so no contract or base is pinned.",
    `ai task start ${task.id}`,
  );
}
