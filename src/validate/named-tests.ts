// Finds how the tests that a task's evidence names did in a run.
import type { Run } from "../model/events.js";
import { eventsOf } from "../model/log.js";
import type { NamedResult } from "../model/proof.js";
import type { Task } from "../model/task.js";
import { removalOf } from "./evidence.js";

export interface NamedTest {
  /** The id of its evidence. */
  readonly id: string;
  readonly name: string;
  /** Undefined where there is no run, or the run does not say. */
  readonly result?: NamedResult;
}

/** A run that was logged has a `hash`. */
export function namedTests(task: Task, run: (Run & { readonly hash?: string }) | undefined): NamedTest[] {
  const logged = eventsOf(task.log, "evidence");
  return task.evidence.flatMap(({ id, test: name }) => {
    if (name === undefined || removalOf(task, id)) return [];
    const inRun = run?.tests?.named.find((named) => named.name === name);
    const namedLater = logged.findLast((event) => event.id === id && run?.hash && event.tested?.run === run.hash);
    return { id, name, result: inRun?.result ?? namedLater?.tested?.result };
  });
}
