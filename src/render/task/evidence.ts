// A task's evidence, checked against its files and its tests' results, and the criteria that it speaks to.
import { evidenceAnchors } from "../../model/anchors.js";
import { eventsOf, lastEvent } from "../../model/log.js";
import type { Excerpt, Model } from "../../model/model.js";
import { isPicture } from "../../model/paths.js";
import { rememberFor } from "../../model/plain-data.js";
import type { Evidence } from "../../model/records.js";
import type { Contract, Task } from "../../model/task.js";
import { criteriaCoverage, isExpected } from "../../validate/coverage.js";
import { checkEvidence, isByReference, removalOf } from "../../validate/evidence.js";
import { namedTests } from "../../validate/named-tests.js";
import type { Surface } from "../prose.js";
import { codeChangedSince } from "./evidence-age.js";
import {
  type CriterionState,
  describeCriterion,
  FILE_WORDING,
  IN_LFS_WORDING,
  TEST_WORDING,
  type Wording,
} from "./evidence-wording.js";
import type { Judgement } from "./judgement.js";

/** The JSON report prints these fields, but for `anchor` and `picture`. */
export interface CheckedEvidence extends Evidence, Wording {
  readonly anchor: string;
  /** Whether it shows what was expected. */
  readonly reference: boolean;
  /** Whether its file is the project's own, and not a copy. */
  readonly inProject: boolean;
  /** False if its file is missing, or is not the one that was recorded. */
  readonly sound: boolean;
  /** Whether the code has changed since the file was added, or since the test's result was logged. */
  readonly outdated: boolean;
  /** Set for a test's result that comes from the log's last run, which may not be of the present code. */
  readonly asLastRun?: boolean;
  readonly picture?: string;
  readonly excerpt?: Excerpt;
  /** Where a file that is not shown as a picture can be read. */
  readonly href?: string;
}

/** One item, or an expected picture and a result for the same criterion. */
export type EvidenceRow = readonly CheckedEvidence[];

export interface EvidenceSetting {
  /** Without it, no item has a `picture` or an `href`. */
  readonly surface?: Surface;
  /** Without it, the log alone says how the tests did and what the code is. */
  readonly verdict?: Judgement;
}

const WITHOUT_FILE = { reference: false, inProject: false, sound: true, outdated: false } as const;

const anchorsOf = rememberFor(({ evidence, log }: Task) =>
  evidenceAnchors([...evidence, ...eventsOf(log, "evidence-removed")].map(({ id }) => id)),
);

function checkTest(task: Task, item: Evidence, verdict: Judgement | undefined): CheckedEvidence {
  const lastRun = verdict ? undefined : lastEvent(task.log, "run");
  const tests = verdict?.namedTests ?? namedTests(task, lastRun);
  const result = tests.find(({ id }) => id === item.id)?.result;
  const asLastRun = lastRun !== undefined && result !== undefined;
  return {
    ...item,
    ...TEST_WORDING[result ?? "not-run"],
    ...WITHOUT_FILE,
    anchor: anchorsOf(task)(item.id),
    outdated: asLastRun && codeChangedSince(task, lastRun, verdict),
    asLastRun,
  };
}

function checkFile(
  task: Task,
  item: Evidence,
  files: Model["evidenceFiles"],
  setting: EvidenceSetting,
): CheckedEvidence {
  const { surface, verdict } = setting;
  const { state, path } = checkEvidence(task, item, files);
  const file = path && (state === "matches" || state === "unhashed") ? files.get(path) : undefined;
  const wording = file?.inLfs ? IN_LFS_WORDING : FILE_WORDING[state];
  const isShownPicture = file !== undefined && isPicture(file.path) && !file.inLfs;
  const reference = isExpected(item);
  const isResult = !reference && (item.availability ?? "available") === "available";
  const shows = isResult ? wording.shows : "not-shown";
  const added = eventsOf(task.log, "evidence").findLast(({ id }) => id === item.id);
  return {
    ...item,
    ...wording,
    shows,
    anchor: anchorsOf(task)(item.id),
    reference,
    inProject: isByReference(task, item),
    sound: state !== "mismatch" && state !== "missing" && state !== "changed",
    outdated: shows === "claimed" && codeChangedSince(task, added, verdict),
    picture: isShownPicture ? surface?.pictureUrl({ kind: "picture", path: file.path }) : undefined,
    excerpt: file?.excerpt,
    href: file && !isShownPicture ? surface?.href({ kind: "file", path: file.path, fragment: "" }) : undefined,
  };
}

/** Only the log knows of these. They stay in sight, since a receipt may rest on them. */
function removedItems(task: Task): CheckedEvidence[] {
  return eventsOf(task.log, "evidence-removed").map(({ id, at, reason }) => ({
    id,
    criteria: [],
    extras: [],
    label: "removed",
    tone: "plain",
    shows: "not-shown",
    says: `Removed on ${at.slice(0, 10)}: ${reason}`,
    anchor: anchorsOf(task)(id),
    ...WITHOUT_FILE,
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

export function evidenceRows(task: Task, files: Model["evidenceFiles"], setting: EvidenceSetting = {}): EvidenceRow[] {
  const check = (item: Evidence): CheckedEvidence =>
    item.test === undefined ? checkFile(task, item, files, setting) : checkTest(task, item, setting.verdict);
  const kept = task.evidence.filter(({ id }) => !removalOf(task, id));
  const items = [...kept.map(check), ...removedItems(task)];
  const results = pairPictures(items);
  const paired = new Set(results.values());
  return items
    .filter((item) => !paired.has(item))
    .map((item) => {
      const result = results.get(item);
      return result ? [item, result] : [item];
    });
}

export interface CoveredCriterion {
  readonly text: string;
  readonly items: readonly CheckedEvidence[];
  readonly state: CriterionState;
  /** The state in a few words with no full stop, such as "Proven" or "Its test was skipped". */
  readonly stateWords: string;
  /** Whether it is without a passing test and without a claim, or has a test that does not pass. */
  readonly gap: boolean;
}

export function coverCriteria(contract: Contract, rows: readonly EvidenceRow[]) {
  const criteria = criteriaCoverage(contract, rows.flat()).map(
    ({ text, items }): CoveredCriterion => ({ text, items, ...describeCriterion(items) }),
  );
  return { criteria, gaps: criteria.filter(({ gap }) => gap).length };
}
