// The report as one HTML file.

import { describeEvent } from "../../model/event-wording.js";
import { stageBadge } from "../../render/task/stage-badge.js";
import { taskView } from "../../render/task/task-view.js";
import { renderTemplate } from "../../render/templates.js";
import { packageVersion } from "../../repo/package-files.js";
import type { Dossier, RestOfBranch, TaskDossier } from "../dossier.js";
import { amendmentViews, changeView } from "./change-view.js";
import { restPointers, restView } from "./rest-view.js";
import { renderSheet, sheetSurface } from "./shell.js";
import { headlineOf, reportHeadline, summaryOf } from "./summary.js";

const MOST_EVENTS = 60;

/** `rest` is given where the task has the report to itself. */
function renderTask(dossier: TaskDossier, rest?: RestOfBranch): string {
  const { task, verdict, evidenceFiles, targets, pictures } = dossier;
  const view = taskView(task, evidenceFiles, sheetSurface(targets, pictures), verdict);
  const { events } = task.log;
  return renderTemplate("report/task", {
    ...view,
    stage: verdict && stageBadge(verdict.stage),
    summary: summaryOf(dossier, view.acceptance.gaps, rest),
    rest: rest && restView(rest),
    contractSource: verdict?.kind === "history" || task.state === "queue" ? undefined : verdict?.contractSource,
    amendments: amendmentViews(dossier),
    change: changeView(dossier),
    dependencies: dossier.dependencies,
    sources: dossier.sources,
    ignoredFiles: dossier.ignoredFiles,
    events: events.slice(-MOST_EVENTS).map((event) => ({ ...event, words: describeEvent(event) })),
    eventCount: events.length,
  });
}

/** Keeps apart the ids of tasks that share a page. Only tags are touched: `<` is always escaped in text. */
function prefixIds(html: string, prefix: string): string {
  return html.replace(/<[a-z][^>]*>/g, (tag) =>
    tag.replace(/ id="| href="#| aria-(?:labelledby|describedby)="|url\(#/g, `$&${prefix}`),
  );
}

export function renderHtmlReport(dossier: Dossier, stamp: string): string {
  const { kind, title, project, tasks, branch, rest } = dossier;
  const [only] = tasks;
  const main =
    kind === "task" && only
      ? renderTask(only, rest)
      : renderTemplate("report/several", {
          ...reportHeadline(dossier),
          title,
          checks: branch?.checks ?? [],
          pointers: rest ? restPointers(rest) : [],
          rest: rest && restView(rest),
          tasks: tasks.map((one, index) => ({
            ...one.task,
            ...headlineOf(one),
            why: one.verdict?.checks.find(({ passed }) => !passed)?.detail,
            anchor: `task-${index + 1}`,
            html: prefixIds(renderTask(one), `task-${index + 1}-`),
          })),
        });
  const body = main + renderTemplate("report/foot", { version: packageVersion() });
  return renderSheet({
    title: `${reportHeadline(dossier).headline}: ${title}`,
    eyebrow: [project, `${kind} report`],
    body,
    stamp,
  });
}
