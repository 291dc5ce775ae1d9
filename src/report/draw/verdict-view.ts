// The box that opens a task's HTML report.
import { titleOfCheck } from "../../gate/checks/table.js";
import type { Check } from "../../gate/verdict.js";
import { badge } from "../../render/badges.js";
import type { CheckView, VerdictView } from "../../render/views/report.js";
import type { RestOfBranch, TaskDossier } from "../dossier.js";
import type { KeyFact } from "./key-facts.js";
import { restPointers } from "./rest-view.js";
import { summariseVerdict } from "./summary.js";

/** A badge has its colour only where a check passes by more than a claim. */
function checkView({ id, passed, label, detail }: Check): CheckView {
  const isColoured = passed && label !== "claimed" && label !== "missing";
  return { title: titleOfCheck(id), badge: isColoured ? badge(label) : badge(label, "plain"), detail };
}

function factView({ name, label, value, note }: KeyFact): VerdictView["facts"][number] {
  return { name, badge: label === "claimed" ? badge(label, "plain") : badge(label), value, note };
}

/** `gaps` is how many criteria have no evidence. */
export function verdictView(dossier: TaskDossier, gaps: number, rest: RestOfBranch | undefined): VerdictView {
  const { ready, tone, headline, because, facts, pointers } = summariseVerdict(dossier, gaps);
  const checks = dossier.verdict?.checks ?? [];
  const failures = checks.filter(({ passed }) => !passed);
  return {
    ready,
    tone,
    headline,
    because,
    failures: failures.map(checkView),
    nextStep: failures[0]?.fix,
    passes: checks.filter(({ passed }) => passed).map(checkView),
    facts: facts.map(factView),
    pointers: rest ? [...pointers, ...restPointers(rest)] : pointers,
  };
}
