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
import { loggedAmendments } from "./amendments.js";
import { findingRow } from "./register-page.js";
import { changedFilesView } from "./trail.js";
import type { WorkItem } from "./work.js";

const heading = (anchor: string, text: string): ContentsItem => ({ anchor, text, depth: 0 });

function hrefOfReceiver(page: Page, id: string): string | undefined {
  const receiver = page.model.byId.get(id);
  return receiver?.kind === "task" ? `${page.link(receiver).href}#received` : undefined;
}

export function taskPage(page: Page, item: WorkItem): PageFrame {
  const { task, stage, feature } = item;
  const { id, title, contract } = task;
  const { evidenceFiles } = page.model;
  const evidence = evidenceRows(task, evidenceFiles, { surface: page });
  const amendments = loggedAmendments(task);
  const received = page.work.received.get(item)?.map((finding) => findingRow(page, finding)) ?? [];
  const files = changedFilesView(page, task);
  const connections = connectionsHtml(page, task);
  const crumbs = [{ href: page.to(ROUTES.tasks), title: "Tasks" }];
  if (feature) crumbs.push({ href: page.to(page.router.feature(feature)), title: feature });
  const main = renderTemplate("site/task", {
    crumbs,
    head: { id, title, stageBadge: stageBadge(stage), risk: contract.risk ?? "unknown", feature: contract.feature },
    faults: readingFaults(task, evidenceFiles),
    purpose: purposeView(task, contract, page),
    amendments,
    received,
    files,
    acceptance: acceptanceView(contract, evidence),
    runs: runsView(task, "The contract names no commands."),
    review: reviewView(task, undefined, (receiver) => hrefOfReceiver(page, receiver)),
    evidence: evidenceView(evidence),
    connections,
    graphHref: `${page.to(ROUTES.taskGraph)}?focus=${encodeURIComponent(id)}`,
    sourceHref: page.sourceHref(task.path),
    path: task.path,
  });
  const contents = [
    heading("purpose", "Purpose and scope"),
    amendments.length > 0 && heading("amendments", "Amendments"),
    received.length > 0 && heading("received", "Findings received"),
    heading("acceptance", "Acceptance"),
    files !== undefined && heading("files", "Changed files"),
    heading("runs", "Runs"),
    heading("review", "Review"),
    evidence.length > 0 && heading("evidence", "Evidence"),
    connections !== "" && CONNECTIONS_HEADING,
  ].filter((shown) => shown !== false);
  const description = contract.presentation.purpose ?? contract.input;
  return { tab: "tasks", title, description, source: task.path, main, contents };
}
