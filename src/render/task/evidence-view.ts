// The sections "Evidence" and "Acceptance".
import type { Contract } from "../../model/task.js";
import { badge, type Tone } from "../badges.js";
import type { AcceptanceView, CriterionView, EvidenceView, ExhibitView } from "../views/task.js";
import { type CheckedEvidence, coverCriteria, type EvidenceRow } from "./evidence.js";
import { withValues } from "./extras.js";

function headingOf(item: CheckedEvidence, row: EvidenceRow): string {
  if (item.reference) return "Expected";
  if (row.length > 1) return "Actual";
  return item.kind === "comparison-diff" ? "Comparison" : "Result";
}

function exhibitView(item: CheckedEvidence, row: EvidenceRow): ExhibitView {
  const { picture, alt, claim, artifact } = item;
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
    tone: item.sound ? "plain" : "bad",
    heading: headingOf(item, row),
    label: item.label,
    unavailable: item.availability === "available" ? undefined : item.availability,
    picture,
    alt: alt ?? claim,
    claim,
    projectPath: item.inProject ? artifact?.path : undefined,
    description: picture || alt === claim ? undefined : alt,
    says: item.says,
    extras: [...known, ...item.extras],
  };
}

export function evidenceView(rows: readonly EvidenceRow[]): EvidenceView {
  return { rows: rows.map((row) => row.map((item) => exhibitView(item, row))) };
}

/** Beside a criterion, "Checked" alone would seem to say that the criterion was. */
export function evidenceLink(item: CheckedEvidence, tone?: Tone): CriterionView["evidence"][number] {
  const words = item.label === "checked" ? "File checked" : undefined;
  return { anchor: item.anchor, title: item.claim ?? item.id, badge: badge(item.label, tone, words) };
}

function linkFromCriterion(item: CheckedEvidence): CriterionView["evidence"][number] {
  const link = evidenceLink(item);
  if (item.reference && item.sound) link.badge = badge("expected");
  return link;
}

export function acceptanceView(contract: Contract, rows: readonly EvidenceRow[]): AcceptanceView {
  const { criteria, gaps } = coverCriteria(contract, rows);
  return {
    criteria: criteria.map(({ text, gap, items }) => ({ text, gap, evidence: items.map(linkFromCriterion) })),
    covered: criteria.length - gaps,
    // Where the contract has no exact criteria, those in plain words are already listed as its criteria.
    inPlainWords: contract.acceptance.length > 0 ? contract.presentation.acceptance : [],
  };
}
