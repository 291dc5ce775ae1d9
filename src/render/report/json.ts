// The report as JSON.
import type { Dossier } from "../../model/dossier.js";
import { REPORT_VERSION } from "../../model/report-stamp.js";
import { taskReport } from "./facts.js";
import { overallHeadline } from "./summary.js";

export function renderJsonReport(dossier: Dossier, stamp: string): string {
  const { kind, title, project, branch, tasks } = dossier;
  const report = {
    schema_version: REPORT_VERSION,
    kind: "report",
    stamp,
    of: kind,
    title,
    project,
    ...overallHeadline(dossier),
    checks: branch?.checks ?? [],
    tasks: tasks.map(taskReport),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
