// The sections "Evidence" and "Acceptance".
import type { Contract } from "../../model/task.js";
import { badge, type Tone } from "../badges.js";
import type { AcceptanceView, CriterionLinkView, CriterionView, EvidenceView } from "../views/task.js";
import { type CheckedEvidence, type CoveredCriterion, coverCriteria, type EvidenceRow } from "./evidence.js";
import { exhibitView, itemBadge, outdatedWarning } from "./evidence-exhibit.js";
import type { CriterionState } from "./evidence-wording.js";

const STATES: Readonly<Record<CriterionState, { tone: Tone; counted: string; note?: string }>> = {
  failed: { tone: "bad", counted: "with a test that does not pass" },
  proven: { tone: "good", counted: "proven", note: "A proven test fails without this change, and passes with it." },
  passing: { tone: "plain", counted: "passing", note: "A passing test also passes without this change." },
  claimed: { tone: "plain", counted: "claimed", note: "What a file shows is the claim of whoever added it." },
  "not-shown": { tone: "warn", counted: "not shown" },
};
const AS_LAST_RUN = "Tests are shown as last run, and the code may have changed since.";
/** These need no explanation beside the item, since the section's notes give it. */
const USUAL_LABELS = ["proven", "passing", "claimed"];

export function evidenceView(rows: readonly EvidenceRow[]): EvidenceView {
  return { rows: rows.map((row) => row.map((item) => exhibitView(item, row))) };
}

export function evidenceLink(item: CheckedEvidence): CriterionLinkView {
  const { anchor, test, label, says } = item;
  const caveats = [USUAL_LABELS.includes(label) ? undefined : says, outdatedWarning(item)];
  return {
    anchor,
    title: test ?? item.claim ?? item.id,
    badge: item.reference && item.sound ? badge("expected") : itemBadge(item),
    caveat: caveats.filter(Boolean).join(" ") || undefined,
  };
}

function whatItLacks({ gap, items }: CoveredCriterion): string | undefined {
  if (items.length === 0) return "No evidence is linked to this criterion.";
  const isExplained = items.some(({ label }) => !USUAL_LABELS.includes(label));
  return gap && !isExplained ? "None of this shows a delivered result." : undefined;
}

function criterionView(criterion: CoveredCriterion): CriterionView {
  const { text, gap, state, items } = criterion;
  return { text, gap, tone: STATES[state].tone, evidence: items.map(evidenceLink), lacks: whatItLacks(criterion) };
}

export function acceptanceView(contract: Contract, rows: readonly EvidenceRow[]): AcceptanceView {
  const { criteria, gaps } = coverCriteria(contract, rows);
  const items = criteria.flatMap((criterion) => criterion.items);
  const tally: string[] = [];
  const notes: string[] = [];
  for (const [state, { counted, note }] of Object.entries(STATES)) {
    const amount = criteria.filter((criterion) => criterion.state === state).length;
    if (amount > 0) tally.push(`${amount} ${counted}`);
    if (note && items.some(({ label }) => label === state)) notes.push(note);
  }
  if (items.some(({ asLastRun }) => asLastRun)) notes.push(AS_LAST_RUN);
  return {
    criteria: criteria.map(criterionView),
    covered: criteria.length - gaps,
    tally: tally.join(", "),
    notes,
    // Where the contract has no exact criteria, those in plain words are already listed as its criteria.
    inPlainWords: contract.acceptance.length > 0 ? contract.presentation.acceptance : [],
  };
}
