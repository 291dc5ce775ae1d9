// What a command does to each file, in the terminal and as JSON.
import type { Step } from "../../../adapters/reconcile.js";
import { asText, diffTexts } from "../../../gate/diff.js";
import { type Printable, paint, say } from "../../terminal.js";

const VERBS = { create: "create", update: "update", remove: "remove", keep: "keep", spare: "keep", release: "keep" };

export const stepsAsJson = (steps: readonly Step[]) => steps.map(({ path, action, why }) => ({ path, action, why }));

/** Empty for a file that is absent, and undefined for one that is not text. */
const textOf = (bytes: Step["before"]): string | undefined => (bytes ? asText(bytes)?.replaceAll("\r\n", "\n") : "");

function paintDiffLine(line: string): Printable {
  if (line.startsWith("+")) return paint("green", line);
  if (line.startsWith("-")) return paint("red", line);
  return line;
}

function printDiff(step: Step): void {
  const before = textOf(step.before);
  const after = textOf(step.after);
  if (before === undefined || after === undefined) return;
  for (const { oldStart, newStart, lines } of diffTexts(before, after) ?? []) {
    say(paint("cyan", `@@ -${oldStart} +${newStart} @@`));
    for (const line of lines) say(paintDiffLine(line));
  }
}

/** Files that are as they should be go unmentioned. */
export function printSteps(steps: readonly Step[], withDiffs = false): void {
  for (const step of steps.filter(({ action }) => action !== "keep")) {
    say(VERBS[step.action].padEnd(7), step.path, step.why && paint("yellow", `: ${step.why}`));
    if (withDiffs && step.action !== "release") printDiff(step);
  }
}
