// How many criteria are in each state, for one line of the first screen.
import { withCommas } from "../../model/wording.js";
import { coverCriteria, evidenceRows } from "../../render/task/evidence.js";
import type { CriterionState } from "../../render/task/evidence-wording.js";
import type { TaskDossier } from "../dossier.js";
import { contractOf } from "./summary.js";

export interface CriteriaCount {
  readonly tone: "good" | "plain" | "warn" | "bad";
  readonly text: string;
}

type CountedState = CriterionState | "weakly-proven";

/** `text` follows the number. */
const STATES: Readonly<Record<CountedState, CriteriaCount>> = {
  failed: { tone: "bad", text: "failed" },
  proven: { tone: "good", text: "proven by a test" },
  "weakly-proven": { tone: "plain", text: "proven only by a failure to load" },
  passing: { tone: "plain", text: "passing before and after" },
  claimed: { tone: "plain", text: "only claimed" },
  "not-shown": { tone: "warn", text: "not shown" },
};

function statesOf(dossier: TaskDossier): CountedState[] {
  const evidence = evidenceRows(dossier.task, dossier.evidenceFiles, { verdict: dossier.verdict });
  return coverCriteria(contractOf(dossier), evidence).criteria.map(({ state, items }) => {
    const isWeak = state === "proven" && items.every(({ label }) => label !== "proven");
    return isWeak ? "weakly-proven" : state;
  });
}

export function countCriteria(tasks: readonly TaskDossier[]): CriteriaCount[] {
  const states = tasks.flatMap(statesOf);
  return Object.entries(STATES).flatMap(([wanted, { tone, text }]) => {
    const amount = states.filter((state) => state === wanted).length;
    return amount > 0 ? { tone, text: `${withCommas(amount)} ${text}` } : [];
  });
}
