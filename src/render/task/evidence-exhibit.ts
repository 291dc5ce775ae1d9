// One item of evidence, as the section "Evidence" shows it.
import type { Excerpt } from "../../model/model.js";
import { count } from "../../model/wording.js";
import { claimOfTest } from "../../validate/evidence.js";
import { badge } from "../badges.js";
import type { Html } from "../views/parts.js";
import type { ExhibitView } from "../views/task.js";
import type { CheckedEvidence, EvidenceRow } from "./evidence.js";
import { withValues } from "./extras.js";

/** A longer text is folded. */
const MOST_OPEN_LINES = 12;

export function itemBadge({ label, tone, shows, outdated }: CheckedEvidence): Html {
  return badge(label, outdated && shows !== "failed" ? "warn" : tone);
}

export function outdatedWarning({ outdated, test }: CheckedEvidence): string | undefined {
  if (!outdated) return undefined;
  return `It was ${test === undefined ? "added" : "run"} before the last change to the code.`;
}

function excerptView({ start, omitted, end }: Excerpt): ExhibitView["excerpt"] {
  const gap = omitted > 0 ? `${count(omitted, "character")} left out` : undefined;
  return { start, gap, end, open: omitted === 0 && start.split("\n").length <= MOST_OPEN_LINES };
}

function headingOf(item: CheckedEvidence, row: EvidenceRow): string {
  if (item.test !== undefined) return "Test";
  if (item.reference) return "Expected";
  if (row.length > 1) return "Actual";
  return item.kind === "comparison-diff" ? "Comparison" : "Result";
}

export function exhibitView(item: CheckedEvidence, row: EvidenceRow): ExhibitView {
  const { picture, alt, claim, artifact, test } = item;
  const known = withValues([
    ["Description", picture ? alt : undefined],
    ["File", artifact?.path],
    ["SHA-256", artifact?.sha256],
    ["Made by", item.command],
    ["Criteria", item.criteria.join("\n")],
    ["Role", item.role],
    ["Storage", item.storage],
  ]);
  return {
    id: item.id,
    anchor: item.anchor,
    tone: item.sound && item.shows !== "failed" ? "plain" : "bad",
    heading: headingOf(item, row),
    badge: itemBadge(item),
    unavailable: item.availability === "available" ? undefined : item.availability,
    picture,
    alt: alt ?? claim,
    claim: test !== undefined && claim === claimOfTest(test) ? undefined : claim,
    projectPath: item.inProject ? artifact?.path : undefined,
    description: picture || alt === claim ? undefined : alt,
    test,
    excerpt: item.excerpt && excerptView(item.excerpt),
    href: item.href,
    says: item.asLastRun ? `${item.says} This is as last run.` : item.says,
    warning: outdatedWarning(item),
    extras: [...known, ...item.extras],
  };
}
