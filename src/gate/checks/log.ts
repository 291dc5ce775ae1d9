// Checks that a task's records are whole: its folder, log and receipts.
import { groupBy } from "../../model/collections.js";
import { closingOf, eventsOf, hasEvent, isInherited, type Log, lastEvent, loggedPhase } from "../../model/log.js";
import { isFinished, LOG_FILE } from "../../model/task-folder.js";
import { count, listSome } from "../../model/wording.js";
import { lostReceipts } from "../../validate/history-checks.js";
import type { Case } from "../case/case.js";
import type { TaskHistory } from "../case/facts.js";
import { fail, pass, type Result } from "../verdict.js";
import { firstFault } from "./first-fault.js";

export function checkState({ task, kind }: Case): Result | undefined {
  const phase = loggedPhase(task.log);
  if (kind === "history")
    return fail(
      "claimed",
      "It was finished before this plane kept logs. No gate has checked what its records say.",
      `To judge new work under it: ai task reopen ${task.id} --reason TEXT`,
    );
  if (phase === "cancelled")
    return fail("checked", "The task was cancelled.", `ai task reopen ${task.id} --reason TEXT`);
  if (isFinished(task.state) && !closingOf(task.log)) {
    return fail(
      "missing",
      `The folder is in ${task.state}/, but the log has no closing event: it was moved by hand, not through the gate.`,
      `ai task reopen ${task.id} --reason TEXT`,
    );
  }
  if (task.log.fault || (task.state !== "queue" && lastEvent(task.log, "started"))) return undefined;
  return fail(
    "missing",
    "The task has not been started, so no contract or base is pinned.",
    `ai task start ${task.id}`,
  );
}

/** The first bad event of a log, held against its committed versions. */
export function chainFault(log: Log, versions: readonly Log[]): string | undefined {
  if (log.fault) return `Line ${log.fault.line} of ${LOG_FILE}: ${log.fault.message}`;
  const [lost] = versions
    .flatMap(({ events }) => events.find((event) => !hasEvent(log, event)) ?? [])
    .sort((left, right) => left.sequence - right.sequence);
  return lost && `Event ${lost.sequence} (${lost.type}) was committed, and has been cut from the log or replaced.`;
}

export function logFault({ task: { log }, committedLogs, targetLog }: TaskHistory): string | undefined {
  // The target may have moved on, as by archiving the task, but may not disagree.
  const fault = chainFault(log, [...committedLogs, ...(hasEvent(targetLog, log.events.at(-1)) ? [] : [targetLog])]);
  if (fault) return fault;
  const restart = eventsOf(log, "started")
    .slice(1)
    .find(
      ({ sequence }) =>
        !hasEvent(
          targetLog,
          log.events.findLast(
            (event) => event.sequence < sequence && (event.type === "done" || event.type === "cancelled"),
          ),
        ),
    );
  return restart && `Event ${restart.sequence} starts the task again, before its earlier end has reached the target.`;
}

export function checkLog(facts: Case): Result {
  const fault = logFault(facts);
  const { length } = facts.task.log.events;
  if (fault)
    return fail(
      "checked",
      fault,
      `Restore ${facts.task.path}/${LOG_FILE} from git; \`ai audit verify ${facts.task.id}\` checks it.`,
    );
  return pass(
    length > 0 ? "checked" : "missing",
    length > 0 ? `${count(length, "event")} in an intact chain.` : "There is none.",
  );
}

export function checkReceipts(facts: Case): Result | undefined {
  const { task } = facts;
  const lost = lostReceipts(task, facts.committedReceipts);
  if (lost.length > 0)
    return fail(
      "checked",
      `A recorded receipt has been changed or removed: ${listSome(lost)}.`,
      "Restore it exactly. A receipt may be renamed, but never changed; a new round gets a new one.",
    );
  const invalid = firstFault(facts, "receipt-invalid", "file-unreadable");
  if (invalid)
    return fail(
      "checked",
      `A record is not valid. ${invalid}`,
      "Mend or remove that file; `docs lint` lists its faults.",
    );
  const valid = task.receipts.filter(({ validity, hash }) => validity === "valid" && !isInherited(task.log, hash));
  const [twins] = [
    ...groupBy(valid, ({ role, number }) => `${role} ${number}`).values(),
    ...groupBy(valid, ({ id }) => id).values(),
  ].filter(({ length }) => length > 1);
  if (twins)
    return fail(
      "checked",
      `${listSome(twins.map(({ file }) => file))} have the same id or number.`,
      "Give the newer receipt the next number, and an id of its own.",
    );
  return task.receipts.length > 0
    ? pass("checked", `${count(task.receipts.length, "receipt")}, none changed or removed.`)
    : undefined;
}
