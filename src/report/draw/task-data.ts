// A task's part of the report as plain data, for the JSON and Markdown formats.
import { verdictAsJson } from "../../gate/verdict-json.js";
import { lastEvent, phaseOf } from "../../model/log.js";
import type { Coverage } from "../../model/proof.js";
import { coverCriteria, evidenceRows } from "../../render/task/evidence.js";
import { recentRuns } from "../../render/task/runs-view.js";
import { trackFindings } from "../../validate/findings.js";
import type { TaskDossier } from "../dossier.js";
import { changeFacts } from "./change-facts.js";
import { keyFacts } from "./key-facts.js";
import { countedLooks } from "./pointers.js";
import { contractOf, explainTask, headlineOf } from "./summary.js";

export type TaskData = ReturnType<typeof taskData>;

/** `coverage` is that of the merge to come. */
export function taskData(dossier: TaskDossier, coverage: Coverage | undefined) {
  const { task, verdict, dependencies, bookkeeping } = dossier;
  const contract = contractOf(dossier);
  const evidence = evidenceRows(task, dossier.evidenceFiles, { verdict });
  const { criteria, gaps } = coverCriteria(contract, evidence);
  const rules = lastEvent(task.log, "started")?.context?.rules ?? [];
  return {
    id: task.id,
    title: task.title,
    state: phaseOf(task),
    stage: verdict?.stage,
    ...headlineOf(dossier),
    because: explainTask(dossier),
    facts: keyFacts(dossier),
    pointers: countedLooks(dossier, gaps),
    tests: verdict?.tests,
    coverage: verdict?.coverage,
    verdict: verdict && { ...verdictAsJson(verdict), changes: undefined, amendments: verdict.amendments },
    contract,
    rules: rules.map(({ text: _text, ...rule }) => rule),
    acceptance: criteria.map(({ text, state, stateWords, gap, items }) => ({
      text,
      state,
      stateWords,
      gap,
      evidence: items.map(({ id, label }) => ({ id, label })),
    })),
    files: changeFacts(dossier, coverage),
    packages: verdict?.verification,
    bookkeeping,
    runs: recentRuns(task, verdict).shown,
    receipts: task.receipts.map(({ findings: _findings, ...receipt }) => receipt),
    findings: trackFindings(task).map(({ receipt, anchor: _anchor, ...finding }) => ({
      ...finding,
      receipt: receipt.id,
    })),
    evidence: evidence.flat().map(({ anchor: _anchor, picture: _picture, ...item }) => item),
    closeout: task.closeout,
    dependencies,
    ignoredFiles: dossier.ignoredFiles,
  };
}
