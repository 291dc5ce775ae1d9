// A task's evidence, checked against its files, and the criteria that it speaks to.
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

/** The JSON report prints these fields, but for `anchor` and `picture`. */
export interface CheckedEvidence extends Evidence {
  readonly label: string;
  readonly says: string;
  readonly anchor: string;
  /** Whether it shows what was expected. */
  readonly reference: boolean;
  /** Whether its file is the project's own, and not a copy. */
  readonly inProject: boolean;
  /** False if its file is missing, or is not the one that was recorded. */
  readonly sound: boolean;
  readonly picture?: string;
}

/** One item, or an expected picture and a result for the same criterion. */
export type EvidenceRow = readonly CheckedEvidence[];

function checkItem(task: Task, item: Evidence, files: Model["evidenceFiles"], surface?: Surface): CheckedEvidence {
  const { state, path } = checkEvidence(task, item, files);
  const shown = path && isPicture(path) && (state === "matches" || state === "unhashed");
  return {
    ...item,
    ...WORDING[state],
    anchor: evidenceAnchor(item.id),
    reference: isExpected(item),
    inProject: isByReference(task, item),
    sound: state !== "mismatch" && state !== "missing" && state !== "changed",
    picture: shown ? surface?.pictureUrl({ kind: "picture", path }) : undefined,
  };
}

/** Only the log knows of these. They stay in sight, since a receipt may rest on them. */
function removedItems({ log }: Task): CheckedEvidence[] {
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

/** Two items that name no criterion at all belong together too. */
function belongTogether(expected: Evidence, result: Evidence): boolean {
  if (expected.criteria.length === 0) return result.criteria.length === 0;
  return result.criteria.some((text) => expected.criteria.includes(text));
}

/** The result that goes beside each expected picture. */
function pairPictures(items: readonly CheckedEvidence[]): Map<CheckedEvidence, CheckedEvidence> {
  const pictures = items.filter(({ artifact }) => artifact && isPicture(artifact.path));
  const unpaired = new Set(pictures.filter(({ reference }) => !reference));
  const results = new Map<CheckedEvidence, CheckedEvidence>();
  for (const expected of pictures.filter(({ reference }) => reference)) {
    const result = [...unpaired].find((item) => belongTogether(expected, item));
    if (!result) continue;
    unpaired.delete(result);
    results.set(expected, result);
  }
  return results;
}

/** Without a `surface`, no item has a `picture`. */
export function evidenceRows(task: Task, files: Model["evidenceFiles"], surface?: Surface): EvidenceRow[] {
  const kept = task.evidence.filter(({ id }) => !removalOf(task, id));
  const items = [...kept.map((item) => checkItem(task, item, files, surface)), ...removedItems(task)];
  const results = pairPictures(items);
  const paired = new Set(results.values());
  return items
    .filter((item) => !paired.has(item))
    .map((item) => {
      const result = results.get(item);
      return result ? [item, result] : [item];
    });
}

function showsResult({ sound, reference, availability = "available" }: CheckedEvidence): boolean {
  return sound && !reference && availability === "available";
}

/** A gap is a criterion for which no item shows a delivered result. */
export function coverCriteria(contract: Contract, rows: readonly EvidenceRow[]) {
  const criteria = criteriaCoverage(contract, rows.flat()).map(({ text, items }) => ({
    text,
    items,
    gap: !items.some(showsResult),
  }));
  return { criteria, gaps: criteria.filter(({ gap }) => gap).length };
}
