// Checks that the tasks which this one depends on are finished.
import { count, listSome } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import type { Dependency } from "../case/facts.js";
import { fail, pass, type Result } from "../verdict.js";

const UNFINISHED = {
  queue: "is queued",
  active: "is still active",
  cancelled: "was cancelled",
  unproven: "was moved to done without the gate",
};

/** A phrase for each dependency that is not finished, such as "task_02 is queued". */
export function unfinished(dependencies: readonly Dependency[]): string[] {
  return dependencies.flatMap(({ id, phase }) => {
    if (phase === "done" || phase === "archive") return [];
    return phase ? `${id} ${UNFINISHED[phase]}` : `${id} does not exist`;
  });
}

export function checkDependencies({ dependencies, frozen }: Case): Result | undefined {
  if (dependencies.length === 0 || frozen) return undefined;
  const waiting = unfinished(dependencies);
  if (waiting.length === 0) return pass("checked", `${count(dependencies.length, "task is", "tasks are")} finished.`);
  return fail("checked", `${listSome(waiting)}.`, "Finish each with `ai task done`, and bring it into this branch.");
}
