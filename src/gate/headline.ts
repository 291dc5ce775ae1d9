// The first words of a verdict. They say no more than was shown, and are green only where nothing is held back.

import { count } from "../model/wording.js";
import type { Readiness, Verdict } from "./verdict.js";

export interface Headline {
  readonly ready: boolean;
  readonly tone: "good" | "warn" | "bad";
  readonly headline: string;
}

function reservation({ tested, skipped, doubt }: Readiness): string | undefined {
  if (doubt) return doubt;
  if (!tested) return "nothing was run";
  return skipped.length > 0 ? `${count(skipped.length, "command was", "commands were")} skipped` : undefined;
}

function passed(words: string, but: string | undefined, isFinal: boolean): Headline {
  if (but) return { ready: true, tone: "warn", headline: `${words}, but ${but}` };
  return { ready: true, tone: isFinal ? "good" : "warn", headline: words };
}

/** For work that is still to be merged. `subject` says what is ready, where that is several tasks or none. */
export function mergeHeadline(readiness: Readiness, subject?: string): Headline {
  if (!readiness.ready) return { ready: false, tone: "bad", headline: "Not ready to merge" };
  const { committed } = readiness;
  const ready = committed ? "Ready" : "Ready once committed";
  const alone = committed ? "Ready to merge" : ready;
  return passed(subject ? `${ready}: ${subject}` : alone, reservation(readiness), committed);
}

function describeOthers(tasks: readonly string[]): string {
  if (tasks.length === 1) return `${tasks[0]} on its branch is`;
  return `${count(tasks.length, "other task")} on its branch are`;
}

export function taskHeadline(verdict: Verdict): Headline {
  if (verdict.kind === "history") return { ready: false, tone: "warn", headline: "History: claimed, not checked" };
  if (verdict.ready && verdict.mergedWith.length > 0)
    return passed(`Ready once ${describeOthers(verdict.mergedWith)} finished`, reservation(verdict), false);
  if (verdict.kind === "live" || !verdict.ready) return mergeHeadline(verdict);
  return passed(`Passed the gate, and is in ${verdict.target}`, reservation(verdict), true);
}
