// How every command that changes a task ends: with what it did, and what comes next.
import type { Judged } from "../../gate/ask.js";
import type { Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export function nextStep({ task, verdict }: Judged): string {
  const failed = verdict.checks.find(({ passed }) => !passed);
  const isSubmitted = task.receipts.some(({ role, hash }) => role === "executor" && verdict.current.includes(hash));
  if (failed?.id === "review" && !isSubmitted && task.state === "active")
    return `ai submit ${task.id} --tool TOOL --summary TEXT`;
  if (failed?.fix) return failed.fix;
  if (task.state === "active") return `ai task done ${task.id}`;
  if (verdict.kind === "frozen") return `Nothing: it has reached ${verdict.target}.`;
  const merge = `Merging into ${verdict.target} is a person's step; \`docs export ${task.id}\` writes the report.`;
  return verdict.committed ? merge : `Commit. ${merge}`;
}

export const sayNext = (next: string): void => say(paint("bold", "Next: "), next);

/** Joins sentences into one line, and skips those that are absent. */
export const sentences = (...all: (string | false | undefined)[]): string => all.filter(Boolean).join(" ");

interface TaskResult {
  /** What the command did. */
  readonly message: string;
  /** The command's own fields in the JSON. */
  readonly data?: object;
  /** By default, what the gate asks for next. */
  readonly next?: string;
  readonly exit?: number;
  /** Prints what goes above the message. */
  readonly printFirst?: () => void;
}

export function taskOutcome(judged: Judged, result: TaskResult): Outcome {
  const { id, state, path } = judged.task;
  const next = result.next ?? nextStep(judged);
  return {
    exit: result.exit,
    data: { task: id, state, path, ...result.data, next },
    print() {
      result.printFirst?.();
      say(result.message);
      sayNext(next);
    },
  };
}
