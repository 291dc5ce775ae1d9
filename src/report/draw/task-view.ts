// All that the HTML report says of a task below the diff.
import { describeEvent } from "../../model/event-wording.js";
import { phaseOf } from "../../model/log.js";
import { badge } from "../../render/badges.js";
import { purposeView } from "../../render/task/contract-view.js";
import { evidenceRows } from "../../render/task/evidence.js";
import { acceptanceView, evidenceView } from "../../render/task/evidence-view.js";
import { reviewView } from "../../render/task/review-view.js";
import { runsView } from "../../render/task/runs-view.js";
import { stageBadge } from "../../render/task/stage-badge.js";
import type { DependenciesView, FactsView, RecordsView, TaskReportView } from "../../render/views/report.js";
import type { HeadView } from "../../render/views/task.js";
import type { TaskDossier } from "../dossier.js";
import { amendmentViews } from "./change-view.js";
import { factsToShow, keyFacts } from "./key-facts.js";
import { sheetSurface } from "./shell.js";
import { contractOf } from "./summary.js";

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

export function headView(dossier: TaskDossier): HeadView {
  const { task, verdict } = dossier;
  return {
    id: task.id,
    title: task.title,
    stageBadge: verdict ? stageBadge(verdict.stage) : badge(phaseOf(task)),
    risk: verdict?.risk ?? task.contract.risk,
    feature: contractOf(dossier).feature,
  };
}

function dependenciesView({ dependencies }: TaskDossier): DependenciesView | undefined {
  if (dependencies.length === 0) return undefined;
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

function factsView(dossier: TaskDossier): FactsView {
  const facts = factsToShow(keyFacts(dossier)).map(({ name, label, value, note }) => {
    return { name, badge: label === "claimed" ? badge(label, "plain") : badge(label), value, note };
  });
  return { facts };
}

/**
 * A section is a view in render/views/report.ts, a template in templates/report/, a field here, and a line in
 * templates/report/task.eta. "Dependencies" is the smallest.
 */
export function taskView(dossier: TaskDossier, opening: TaskReportView["opening"]): TaskReportView {
  const { task, verdict, evidenceFiles } = dossier;
  const contract = contractOf(dossier);
  const surface = sheetSurface(dossier.targets, dossier.pictures);
  const evidence = evidenceRows(task, evidenceFiles, { surface, verdict });
  const history = { origin: contractOrigin(dossier), amendments: amendmentViews(dossier) };
  const acceptance = acceptanceView(contract, evidence);
  const runs = runsView(task, "No command applies to this change.", verdict);
  const review = reviewView(task, verdict);
  const hasRuns = runs.required.length > 0 || runs.runs.length > 0 || runs.claims.length > 0;
  const hasReview = review.receipts.length > 0 || review.closeout || review.approval;
  return {
    opening,
    purpose: purposeView(task, contract, surface, history),
    acceptance: acceptance.criteria.length > 0 ? acceptance : undefined,
    runs: hasRuns ? runs : undefined,
    review: hasReview ? review : undefined,
    evidence: evidenceView(evidence),
    dependencies: dependenciesView(dossier),
    facts: factsView(dossier),
    records: recordsView(dossier),
  };
}
