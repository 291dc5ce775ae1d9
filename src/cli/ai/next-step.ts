// How every command that changes a task ends: with what it did, and what comes next.
import type { Judged } from "../../gate/ask.js";
import type { Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export function nextStep({ task, verdict }: Judged): string {
  const failed = verdict.checks.find(({ passed }) => !passed);
  const unsubmitted = !task.receipts.some(({ role, hash }) => role === "executor" && verdict.current.includes(hash));
  if (failed?.id === "review" && unsubmitted && task.state === "active")
    return `ai submit ${task.id} --tool TOOL --summary TEXT`;
  if (failed?.fix) return failed.fix;
  if (task.state === "active") return `ai task done ${task.id}`;
  if (verdict.kind === "frozen") return `Nothing: it has reached ${verdict.target}.`;
  const merge = `Merging into ${verdict.target} is a person's step; \`docs export ${task.id}\` writes the report.`;
  return verdict.committed ? merge : `Commit. ${merge}`;
}

export const sayNext = (next: string): void => say(paint("bold", "Next: "), next);

export function changed(judged: Judged, done: string, data: object = {}, next = nextStep(judged)): Outcome {
  const { id, state, path } = judged.task;
  return {
    data: { task: id, state, path, ...data, next },
    print() {
      say(done);
      sayNext(next);
    },
  };
}
