// One register of the findings that are open, deferred or accepted as risks.

import { shorten } from "../../../model/wording.js";
import { labelOf } from "../../badges.js";
import { renderTemplate } from "../../templates.js";
import type { FindingRowView } from "../../views/site-tasks.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";
import type { OpenFinding } from "./work.js";

const BRIEF_LENGTH = 140;

export function findingRow(page: Page, { item, finding }: OpenFinding): FindingRowView {
  const task = page.link(item.task);
  const { type = "finding", severity, outcome, owner } = finding;
  const summary = finding.summary || finding.id;
  return {
    href: `${task.href}#${encodeURIComponent(finding.anchor)}`,
    task,
    feature: item.feature,
    type,
    severity,
    outcome,
    owner,
    summary,
    brief: shorten(summary, BRIEF_LENGTH),
    blocking: finding.blocking && outcome === "open",
    why: finding.disposition?.rationale,
  };
}

export function registerPage(page: Page): PageFrame {
  const title = "Open findings and accepted risks";
  const findings = page.work.findings.map((finding) => findingRow(page, finding));
  if (findings.length === 0) {
    const about = "No finding is open, deferred or accepted as a risk.";
    return { tab: "tasks", title, main: withTaskSwitcher(page, title, "", about) };
  }
  const { form, rows } = filterable(findings, "findings", [
    { name: "outcome", of: ({ outcome }) => outcome, label: labelOf },
    { name: "severity", of: ({ severity }) => severity, label: labelOf },
    { name: "type", of: ({ type }) => type, label: labelOf },
    { name: "owner", of: ({ owner }) => owner },
    { name: "feature", of: ({ feature }) => feature },
  ]);
  const body = form + renderTemplate("site/tasks/register", { rows });
  return { tab: "tasks", title, main: withTaskSwitcher(page, title, body) };
}
