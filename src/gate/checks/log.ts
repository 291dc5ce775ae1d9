// Checks that a task's log is whole, and holds every event that was ever committed.
import type { EventOf } from "../../model/events.js";
import { eventsOf, hasEvent, type Log } from "../../model/log.js";
import { LOG_FILE } from "../../model/task-folder.js";
import { count } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import type { TaskHistory } from "../case/facts.js";
import { fail, pass, type Result } from "../verdict.js";

/** The first bad event of a log, held against its committed versions. */
export function chainFault(log: Log, versions: readonly Log[]): string | undefined {
  if (log.fault) return `Line ${log.fault.line} of ${LOG_FILE}: ${log.fault.message}`;
  // Events are chained, so a log that has a version's last has all of them.
  const cut = versions.filter(({ events }) => !hasEvent(log, events.at(-1)));
  const firstLostOfEach = cut.flatMap(({ events }) => events.find((event) => !hasEvent(log, event)) ?? []);
  const [lost] = firstLostOfEach.sort((left, right) => left.sequence - right.sequence);
  return lost && `Event ${lost.sequence} (${lost.type}) was committed, and has been cut from the log or replaced.`;
}

/** A start pins a new base and contract, so a task may start again only once its earlier end has been merged. */
function earlyRestart(log: Log, targetLog: Log): EventOf<"started"> | undefined {
  const ends = log.events.filter(({ type }) => type === "done" || type === "cancelled");
  const restarts = eventsOf(log, "started").slice(1);
  return restarts.find((restart) => {
    const endBefore = ends.findLast(({ sequence }) => sequence < restart.sequence);
    return !hasEvent(targetLog, endBefore);
  });
}

export function logFault({ task: { log }, committedLogs, targetLog }: TaskHistory): string | undefined {
  // The target may have moved on, as by archiving the task, but may not disagree.
  const targetHasItAll = hasEvent(targetLog, log.events.at(-1));
  const fault = chainFault(log, targetHasItAll ? committedLogs : [...committedLogs, targetLog]);
  if (fault) return fault;
  const restart = earlyRestart(log, targetLog);
  return restart && `Event ${restart.sequence} starts the task again, before its earlier end has reached the target.`;
}

/** Two checkouts that cannot see each other may give out one id. */
function checkIdIsOwn({ task, targetLog, baseLog, branch }: Case): Result | undefined {
  const [first] = targetLog.events;
  if (!first || hasEvent(task.log, first) || task.log.events.length === 0 || hasEvent(baseLog, first)) return undefined;
  return fail(
    "checked",
    `${branch.target} has another task with the id ${task.id}.`,
    `Make the same change under a new id: git reset --mixed ${branch.base.slice(0, 12)}, delete ${task.path}, run \`ai task new\`, and push with force.`,
  );
}

export function checkLog(facts: Case): Result {
  const { id, path, log } = facts.task;
  const clash = checkIdIsOwn(facts);
  if (clash) return clash;
  const fault = logFault(facts);
  if (fault)
    return fail("checked", fault, `Restore ${path}/${LOG_FILE} from git; \`ai audit verify ${id}\` checks it.`);
  if (log.events.length === 0) return pass("missing", "There is none.");
  return pass("checked", `${count(log.events.length, "event")} in an intact chain.`);
}
