// A plan's steps, in the terminal and as data.

import type { Step } from "../../adapters/reconcile.js";
import { asText, diffTexts } from "../../gate/diff.js";
import { paint, say } from "../terminal.js";

const WORDS = { create: "create", update: "update", remove: "remove", keep: "keep", spare: "keep", release: "keep" };

export const stepData = (steps: readonly Step[]) => steps.map(({ path, action, why }) => ({ path, action, why }));

function printDiff({ before, after }: Step): void {
  const [old, fresh] = [before, after].map((bytes) => (bytes ? asText(bytes)?.replaceAll("\r\n", "\n") : ""));
  const hunks = old === undefined || fresh === undefined ? [] : (diffTexts(old, fresh) ?? []);
  for (const { oldStart, newStart, lines } of hunks) {
    say(paint("cyan", `@@ -${oldStart} +${newStart} @@`));
    for (const line of lines)
      say(line.startsWith("+") ? paint("green", line) : line.startsWith("-") ? paint("red", line) : line);
  }
}

/** Files that are as they should be go unmentioned. */
export function printSteps(steps: readonly Step[], withDiffs = false): void {
  for (const step of steps.filter(({ action }) => action !== "keep")) {
    say(`${WORDS[step.action].padEnd(7)}${step.path}`, step.why && paint("yellow", `: ${step.why}`));
    if (withDiffs && step.action !== "release") printDiff(step);
  }
}
