// The report as one HTML file.
import { describeEvent } from "../../model/event-wording.js";
import { phaseOf } from "../../model/log.js";
import { badge } from "../../render/badges.js";
import { purposeView, readingFaults } from "../../render/task/contract-view.js";
import { evidenceRows } from "../../render/task/evidence.js";
import { acceptanceView, evidenceView } from "../../render/task/evidence-view.js";
import { reviewView } from "../../render/task/review-view.js";
import { runsView } from "../../render/task/runs-view.js";
import { stageBadge } from "../../render/task/stage-badge.js";
import { renderTemplate } from "../../render/templates.js";
import type { Html } from "../../render/views/parts.js";
import type { DependenciesView, ListedTaskView, RecordsView } from "../../render/views/report.js";
import type { HeadView } from "../../render/views/task.js";
import { packageVersion } from "../../repo/package-files.js";
import type { Dossier, RestOfBranch, TaskDossier } from "../dossier.js";
import { amendmentViews, changeView } from "./change-view.js";
import { restPointers, restView } from "./rest-view.js";
import { renderSheet, sheetSurface } from "./shell.js";
import { contractOf, headlineOf, reportHeadline } from "./summary.js";
import { verdictView } from "./verdict-view.js";

const MOST_EVENTS = 60;
const SHORT_HASH_LENGTH = 8;

const CONTRACT_ORIGINS = {
  branch: "It was written on the branch, so nobody agreed to it before the work.",
  target: "It was on the target before this change.",
};

function contractOrigin({ task, verdict }: TaskDossier): string | undefined {
  if (!verdict || verdict.kind === "history" || task.state === "queue") return undefined;
  return CONTRACT_ORIGINS[verdict.contractSource];
}

function headView(dossier: TaskDossier): HeadView {
  const { task, verdict } = dossier;
  return {
    id: task.id,
    title: task.title,
    stageBadge: verdict ? stageBadge(verdict.stage) : badge(phaseOf(task)),
    risk: undefined,
    feature: contractOf(dossier).feature,
  };
}

function dependenciesView({ dependencies }: TaskDossier): DependenciesView {
  return { tasks: dependencies.map(({ id, title, phase }) => ({ id, title, phase: phase ?? "missing" })) };
}

function recordsView({ task, sources }: TaskDossier): RecordsView {
  const events = task.log.events.slice(-MOST_EVENTS).map((event) => ({
    sequence: event.sequence,
    at: event.at,
    shortHash: event.hash.slice(0, SHORT_HASH_LENGTH),
    type: event.type,
    words: describeEvent(event),
  }));
  return { events, eventCount: task.log.events.length, sources };
}

/**
 * A section is a view in render/views/report.ts, a template in templates/report/, a field here, and a line in
 * templates/report/task.eta. "Dependencies" is the smallest. `rest` is given where the task has the report to itself.
 */
function renderTask(dossier: TaskDossier, rest?: RestOfBranch): Html {
  const { task, verdict, evidenceFiles } = dossier;
  const contract = contractOf(dossier);
  const surface = sheetSurface(dossier.targets, dossier.pictures);
  const evidence = evidenceRows(task, evidenceFiles, { surface, verdict });
  const acceptance = acceptanceView(contract, evidence);
  const gaps = acceptance.criteria.length - acceptance.covered;
  const history = { origin: contractOrigin(dossier), amendments: amendmentViews(dossier) };
  return renderTemplate("report/task", {
    head: headView(dossier),
    verdict: verdictView(dossier, gaps, rest),
    ignoredFiles: dossier.ignoredFiles,
    faults: readingFaults(task, evidenceFiles),
    purpose: purposeView(task, contract, surface, history),
    acceptance,
    change: changeView(dossier),
    rest: rest && restView(rest),
    runs: runsView(task, "No command applies to this change.", verdict),
    review: reviewView(task, verdict),
    evidence: evidenceView(evidence),
    dependencies: dependenciesView(dossier),
    records: recordsView(dossier),
  });
}

/** Keeps apart the ids of tasks that share a page. Only tags are touched: `<` is always escaped in text. */
function prefixIds(html: Html, prefix: string): Html {
  return html.replace(/<[a-z][^>]*>/g, (tag) =>
    tag.replace(/ id="| href="#| aria-(?:labelledby|describedby)="|url\(#/g, `$&${prefix}`),
  );
}

function listedTaskView(dossier: TaskDossier, index: number): ListedTaskView {
  const { task, verdict } = dossier;
  const { tone, headline } = headlineOf(dossier);
  const anchor = `task-${index + 1}`;
  return {
    id: task.id,
    title: task.title,
    anchor,
    badge: badge("verdict", tone, headline),
    why: verdict?.checks.find(({ passed }) => !passed)?.detail,
    html: prefixIds(renderTask(dossier), `${anchor}-`),
  };
}

function renderSeveralTasks(dossier: Dossier): Html {
  const { title, tasks, branch, rest } = dossier;
  const { tone, headline } = reportHeadline(dossier);
  return renderTemplate("report/several", {
    title,
    tone,
    headline,
    checks: branch?.checks.map(({ passed, detail, fix }) => ({ passed, detail, fix })) ?? [],
    pointers: rest ? restPointers(rest) : [],
    tasks: tasks.map(listedTaskView),
    rest: rest && restView(rest),
  });
}

export function renderHtmlReport(dossier: Dossier, stamp: string): string {
  const { kind, title, project, tasks, rest } = dossier;
  const main = kind === "task" && tasks[0] ? renderTask(tasks[0], rest) : renderSeveralTasks(dossier);
  return renderSheet({
    title: `${reportHeadline(dossier).headline}: ${title}`,
    eyebrow: [project, `${kind} report`],
    body: main + renderTemplate("report/foot", { version: packageVersion() }),
    stamp,
  });
}
