// Evidence, and the criteria that it speaks to.
import { evidenceAnchor } from "../../model/anchors.js";
import { eventsOf } from "../../model/log.js";
import type { Model } from "../../model/model.js";
import { isPicture } from "../../model/paths.js";
import type { Evidence } from "../../model/records.js";
import type { Contract, Task } from "../../model/task.js";
import { criteriaCoverage, isExpected } from "../../validate/coverage.js";
import { checkEvidence, type EvidenceState, isByReference, removalOf } from "../../validate/evidence.js";
import type { Surface } from "../prose.js";

const WORDING: Readonly<Record<EvidenceState, { label: string; says: string }>> = {
  matches: { label: "checked", says: "The file matches its recorded hash." },
  mismatch: {
    label: "mismatch",
    says: "The file is not the one that was recorded: its hash differs, so it is not shown.",
  },
  unhashed: { label: "claimed", says: "No hash was recorded for the file." },
  missing: { label: "missing", says: "The file is not in the repository." },
  "no-file": { label: "claimed", says: "No file is kept; only the record says so." },
  changed: { label: "stale", says: "The file has been changed, moved or deleted since it was added." },
  "changed-since": {
    label: "changed-since",
    says: "The task has ended, and the file has been changed, moved or deleted since it was added.",
  },
};

export interface ItemView extends Evidence {
  readonly label: string;
  readonly says: string;
  readonly anchor: string;
  /** Whether it shows what was expected. */
  readonly reference: boolean;
  /** Whether its file is the project's own, and not a copy. */
  readonly inProject: boolean;
  readonly sound: boolean;
  readonly picture?: string;
}

function itemView(task: Task, item: Evidence, files: Model["evidenceFiles"], surface: Surface): ItemView {
  const { state, path } = checkEvidence(task, item, files);
  const shown = path && isPicture(path) && (state === "matches" || state === "unhashed");
  return {
    ...item,
    ...WORDING[state],
    anchor: evidenceAnchor(item.id),
    reference: isExpected(item),
    inProject: isByReference(task, item),
    sound: state !== "mismatch" && state !== "missing" && state !== "changed",
    picture: shown ? surface.pictureUrl({ kind: "picture", path }) : undefined,
  };
}

/** Only the log knows of these. They stay in sight, since a receipt may rest on them. */
function removedViews({ log }: Task): ItemView[] {
  return eventsOf(log, "evidence-removed").map(({ id, at, reason }) => ({
    id,
    criteria: [],
    extras: [],
    label: "removed",
    says: `Removed on ${at.slice(0, 10)}: ${reason}`,
    anchor: evidenceAnchor(id),
    reference: false,
    inProject: false,
    sound: true,
  }));
}

/** Rows of items. An expected picture shares a row with a result for the same criterion. */
export function evidenceView(task: Task, files: Model["evidenceFiles"], surface: Surface): ItemView[][] {
  const kept = task.evidence.filter(({ id }) => !removalOf(task, id));
  const items = [...kept.map((item) => itemView(task, item, files, surface)), ...removedViews(task)];
  const pictured = items.filter(({ artifact }) => artifact && isPicture(artifact.path));
  const results = new Set(pictured.filter(({ reference }) => !reference));
  const partners = new Map<ItemView, ItemView>();
  for (const expected of pictured.filter(({ reference }) => reference)) {
    const sameCriteria = ({ criteria }: ItemView): boolean =>
      criteria.some((text) => expected.criteria.includes(text)) || criteria.length + expected.criteria.length === 0;
    const actual = [...results].find(sameCriteria);
    if (actual && results.delete(actual)) partners.set(expected, actual);
  }
  const paired = new Set(partners.values());
  return items.filter((item) => !paired.has(item)).map((item) => [item, partners.get(item) ?? []].flat());
}

export function acceptanceView(contract: Contract, evidence: readonly ItemView[][]) {
  const criteria = criteriaCoverage(contract, evidence.flat()).map(({ text, items }) => ({
    text,
    items,
    gap: !items.some((item) => item.sound && !item.reference && (item.availability ?? "available") === "available"),
  }));
  return { criteria, gaps: criteria.filter(({ gap }) => gap).length };
}
