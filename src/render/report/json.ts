// The report as JSON.
import type { Dossier } from "../../model/dossier.js";
import { REPORT_VERSION } from "../../model/report-stamp.js";
import { taskReport } from "./facts.js";
import { restFacts } from "./rest-view.js";
import { reportHeadline } from "./summary.js";

export function renderJsonReport(dossier: Dossier, stamp: string): string {
  const { kind, title, project, branch, tasks, rest } = dossier;
  const report = {
    schema_version: REPORT_VERSION,
    kind: "report",
    stamp,
    of: kind,
    title,
    project,
    ...reportHeadline(dossier),
    checks: branch?.checks ?? [],
    tasks: tasks.map(taskReport),
    rest: rest && restFacts(rest),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}
