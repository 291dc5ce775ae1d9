// Which of a file's added lines the tests ran.
import { isTakenOver, type JudgedChange } from "../../gate/verdict.js";
import type { Change } from "../../model/change.js";
import type { Coverage } from "../../model/proof.js";
import { count, listSome, withCommas } from "../../model/wording.js";

export interface FileCoverage {
  /** False if the run's coverage file does not have it. */
  readonly measured: boolean;
  readonly ran: number;
  readonly missed: readonly number[];
}

const MOST_RANGES = 12;

export function coverageFinder(coverage: Coverage | undefined) {
  const byPath = new Map<string, FileCoverage>();
  for (const path of coverage?.unmeasured ?? []) byPath.set(path, { measured: false, ran: 0, missed: [] });
  for (const { path, ran, missed } of coverage?.files ?? []) byPath.set(path, { measured: true, ran, missed });
  return (change: Change | JudgedChange): FileCoverage | undefined => {
    // Such a file is shown as its task left it, and the numbers are those of a later version.
    if ("permission" in change && isTakenOver(change)) return undefined;
    return byPath.get(change.path);
  };
}

/** A few words for beside the file's name. */
export function describeFileCoverage(coverage: FileCoverage | undefined): string | undefined {
  if (!coverage) return undefined;
  const { measured, ran, missed } = coverage;
  if (!measured) return "Coverage unknown";
  if (missed.length > 0) return `${withCommas(missed.length)} of ${count(ran + missed.length, "line")} not run`;
  return ran > 0 ? `${count(ran, "line")} run` : undefined;
}

/** Such as "4–6, 9". */
export function listLines(numbers: readonly number[]): string {
  const ranges: { first: number; last: number }[] = [];
  for (const number of numbers) {
    const range = ranges.at(-1);
    if (range && range.last === number - 1) range.last = number;
    else ranges.push({ first: number, last: number });
  }
  const written = ranges.map(({ first, last }) => (first === last ? `${first}` : `${first}–${last}`));
  return listSome(written, MOST_RANGES);
}

/** The marks in words, for a reader who has no styles or a diff that is cut short. */
export function untestedRemarks(coverage: FileCoverage | undefined): string[] {
  const missed = coverage?.missed ?? [];
  if (missed.length === 0) return [];
  return [`No test ran ${missed.length === 1 ? "line" : "lines"} ${listLines(missed)}.`];
}
