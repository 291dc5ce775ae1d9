// One register of the findings that are open, deferred, transferred or accepted as risks.

import { shorten } from "../../../model/wording.js";
import { reasonOf, receiverOf } from "../../../validate/findings.js";
import { badge, labelOf } from "../../badges.js";
import { stageBadge } from "../../task/stage-badge.js";
import { renderTemplate } from "../../templates.js";
import type { FindingRowView } from "../../views/site-tasks.js";
import { filterable } from "../filters.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { withTaskSwitcher } from "../switcher.js";
import type { OpenFinding } from "./work.js";

const BRIEF_LENGTH = 140;

function receiverView(page: Page, { finding, receiver }: OpenFinding): FindingRowView["receiver"] {
  const id = receiverOf(finding);
  if (id === undefined) return undefined;
  if (!receiver) return { title: id, href: undefined, stageBadge: badge("missing", "bad", "Not found") };
  const { href, title } = page.link(receiver.task);
  return { title, href: `${href}#received`, stageBadge: stageBadge(receiver.stage) };
}

export function findingRow(page: Page, open: OpenFinding): FindingRowView {
  const { item, finding } = open;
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
    why: reasonOf(finding),
    receiver: receiverView(page, open),
  };
}

export function registerPage(page: Page): PageFrame {
  const title = "Open findings and accepted risks";
  const findings = page.work.findings.map((finding) => findingRow(page, finding));
  if (findings.length === 0) {
    const about = "No finding is open, deferred, transferred or accepted as a risk.";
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
