// A task's part of the report as plain data, for the JSON and Markdown formats.

import { verdictAsJson } from "../../gate/verdict-json.js";
import { lastEvent, phaseOf } from "../../model/log.js";
import { acceptanceView, evidenceView } from "../../render/task/evidence-view.js";
import { reviewView } from "../../render/task/review-view.js";
import { runsView } from "../../render/task/runs-view.js";
import type { TaskDossier } from "../dossier.js";
import { changeFacts } from "./change-facts.js";
import { sheetSurface } from "./shell.js";
import { summaryOf } from "./summary.js";

export type TaskReport = ReturnType<typeof taskReport>;

export function taskReport(dossier: TaskDossier) {
  const { task, verdict, dependencies, bookkeeping } = dossier;
  const contract = verdict?.contract ?? task.contract;
  const evidence = evidenceView(task, dossier.evidenceFiles, sheetSurface(new Map(), new Map()));
  const { criteria, gaps } = acceptanceView(contract, evidence);
  const { ready, tone, headline, because, facts, pointers } = summaryOf(dossier, gaps);
  return {
    id: task.id,
    title: task.title,
    state: phaseOf(task),
    stage: verdict?.stage,
    ready,
    tone,
    headline,
    because,
    facts,
    pointers: pointers.map(({ text }) => text),
    verdict: verdict && { ...verdictAsJson(verdict), changes: undefined, amendments: verdict.amendments },
    contract,
    rules: (lastEvent(task.log, "started")?.context?.rules ?? []).map(({ text: _text, ...rule }) => rule),
    acceptance: criteria.map(({ text, gap, items }) => ({
      text,
      gap,
      evidence: items.map(({ id, label }) => ({ id, label })),
    })),
    files: changeFacts(dossier),
    packages: verdict?.verification,
    bookkeeping,
    runs: runsView(task, verdict).shown,
    receipts: task.receipts.map(({ findings: _findings, ...receipt }) => receipt),
    findings: reviewView(task).findings.map(({ receipt, anchor: _anchor, ...finding }) => ({
      ...finding,
      receipt: receipt.id,
    })),
    evidence: evidence.flat().map(({ anchor: _anchor, picture: _picture, ...item }) => item),
    closeout: task.closeout,
    dependencies,
    ignoredFiles: dossier.ignoredFiles,
  };
}
