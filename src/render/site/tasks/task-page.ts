// A task's page: what its records say, with no diff and no live gate.
import { ROUTES } from "../../router.js";
import { purposeView, readingFaults } from "../../task/contract-view.js";
import { evidenceRows } from "../../task/evidence.js";
import { acceptanceView, evidenceView } from "../../task/evidence-view.js";
import { reviewView } from "../../task/review-view.js";
import { runsView } from "../../task/runs-view.js";
import { stageBadge } from "../../task/stage-badge.js";
import { renderTemplate } from "../../templates.js";
import type { ContentsItem } from "../../views/site.js";
import { CONNECTIONS_HEADING, connectionsHtml } from "../connections.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import type { WorkItem } from "./work.js";

/** The sections that every task has. */
const HEADINGS: readonly ContentsItem[] = [
  { anchor: "purpose", text: "Purpose and scope", depth: 0 },
  { anchor: "acceptance", text: "Acceptance", depth: 0 },
  { anchor: "runs", text: "Runs", depth: 0 },
  { anchor: "review", text: "Review", depth: 0 },
];
const EVIDENCE_HEADING: ContentsItem = { anchor: "evidence", text: "Evidence", depth: 0 };

export function taskPage(page: Page, { task, stage, feature }: WorkItem): PageFrame {
  const { id, title, contract } = task;
  const { evidenceFiles } = page.model;
  const evidence = evidenceRows(task, evidenceFiles, { surface: page });
  const connections = connectionsHtml(page, task);
  const crumbs = [{ href: page.to(ROUTES.tasks), title: "Tasks" }];
  if (feature) crumbs.push({ href: page.to(page.router.feature(feature)), title: feature });
  const main = renderTemplate("site/task", {
    crumbs,
    head: { id, title, stageBadge: stageBadge(stage), risk: contract.risk ?? "unknown", feature: contract.feature },
    faults: readingFaults(task, evidenceFiles),
    purpose: purposeView(task, contract, page),
    acceptance: acceptanceView(contract, evidence),
    runs: runsView(task, "The contract names no commands."),
    review: reviewView(task),
    evidence: evidenceView(evidence),
    connections,
    graphHref: `${page.to(ROUTES.taskGraph)}?focus=${encodeURIComponent(id)}`,
    sourceHref: page.sourceHref(task.path),
    path: task.path,
  });
  const contents = [...HEADINGS];
  if (evidence.length > 0) contents.push(EVIDENCE_HEADING);
  if (connections) contents.push(CONNECTIONS_HEADING);
  const description = contract.presentation.purpose ?? contract.input;
  return { tab: "tasks", title, description, source: task.path, main, contents };
}
