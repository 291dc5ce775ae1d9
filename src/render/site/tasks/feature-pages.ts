// The list of features, and each feature's page.

import type { Document } from "../../../model/document.js";
import type { Phase } from "../../../model/log.js";
import { unique } from "../../../model/plain-data.js";
import { ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { ProgressView } from "../../views/site-tasks.js";
import { filterQuery } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";
import { boardHtml } from "./board.js";
import { findingRow } from "./register-page.js";
import type { Feature } from "./work.js";

/** Cancelled tasks count for nothing. */
function progressOf({ tasks }: Feature): ProgressView {
  const inPhase = (wanted: Phase): number => tasks.filter(({ phase }) => phase === wanted).length;
  const done = inPhase("done") + inPhase("archive");
  const active = inPhase("active");
  const queued = inPhase("queue");
  const blocked = tasks.filter(({ stage }) => stage === "blocked").length;
  return { done, active, queued, blocked, total: done + active + queued };
}

export function featuresPage(page: Page): PageFrame {
  const features = page.work.features.map((feature) => ({
    title: feature.name,
    href: page.to(page.router.feature(feature.name)),
    progress: progressOf(feature),
  }));
  const unfinished = features.filter(({ progress }) => progress.done < progress.total);
  const finished = features.filter(({ progress }) => progress.done === progress.total);
  const body = renderTemplate("site/tasks/features", { features: [...unfinished, ...finished] });
  return { tab: "tasks", title: "Features", main: withTaskSwitcher(page, "Features", body) };
}

function citedDocuments({ model }: Page, { tasks }: Feature): Document[] {
  const edges = tasks.flatMap(({ task }) => model.outgoing.get(task.path) ?? []);
  const entries = unique(edges.map(({ to }) => model.byPath.get(to)));
  return entries.filter((entry) => entry?.kind === "document");
}

export function featurePage(page: Page, feature: Feature): PageFrame {
  const { name, tasks } = feature;
  const query = filterQuery("feature", name);
  const findings = page.work.findings.filter(
    ({ item, receiver }) => item.feature === name || receiver?.feature === name,
  );
  const main = renderTemplate("site/tasks/feature", {
    title: name,
    crumbs: [
      { href: page.to(ROUTES.tasks), title: "Tasks" },
      { href: page.to(ROUTES.features), title: "Features" },
    ],
    progress: progressOf(feature),
    graphHref: page.to(ROUTES.taskGraph) + query,
    traceHref: page.to(ROUTES.traceability) + query,
    board: boardHtml(page, tasks, name),
    // This page has no filters for a row to match.
    findings: findings.map((finding) => ({ ...findingRow(page, finding), marks: "" })),
    documents: citedDocuments(page, feature).map(page.link),
  });
  return { tab: "tasks", title: name, main };
}
