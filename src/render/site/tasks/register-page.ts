// One register of the findings that are open, deferred or accepted as risks.
import { findingAnchor } from "../../../model/anchors.js";
import { shorten } from "../../../model/wording.js";
import { labelOf } from "../../badges.js";
import { renderTemplate } from "../../templates.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { taskViews } from "../views.js";
import type { OpenFinding } from "./work.js";

export function findingItem(page: Page, { item, finding }: OpenFinding) {
  const task = page.link(item.task);
  const { type = "finding", severity, outcome, owner, summary } = finding;
  return {
    href: `${task.href}#${encodeURIComponent(findingAnchor(finding.id))}`,
    task,
    feature: item.feature,
    type,
    severity,
    outcome,
    owner,
    summary: summary || finding.id,
    brief: shorten(summary || finding.id, 140),
    blocking: finding.blocking && outcome === "open",
    why: finding.disposition?.rationale,
  };
}

export function registerPage(page: Page): PageFrame {
  const items = page.work.findings.map((open) => findingItem(page, open));
  const list = filterable(items, "findings", [
    { name: "outcome", of: ({ outcome }) => outcome, label: labelOf },
    { name: "severity", of: ({ severity }) => severity, label: labelOf },
    { name: "type", of: ({ type }) => type, label: labelOf },
    { name: "owner", of: ({ owner }) => owner },
    { name: "feature", of: ({ feature }) => feature },
  ]);
  const title = "Open findings and accepted risks";
  const main = renderTemplate("site/tasks/view", {
    title,
    views: taskViews(page),
    about: items.length === 0 && "No finding is open, deferred or accepted as a risk.",
    body: items.length > 0 ? list.form + renderTemplate("site/tasks/register", list) : "",
  });
  return { tab: "tasks", title, main };
}
