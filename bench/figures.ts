// The figures that a target can limit.
import type { Result } from "./measure.js";
import { at } from "./plane/random.js";
import type { Input } from "./workspace.js";

/** What was measured on one input. */
export interface Series {
  readonly input: Input;
  readonly label: string;
  readonly results: readonly Result[];
  /** The same cases on a tenth of the input: the smaller share of a shape, or `mature` for `large`. */
  readonly tenth?: readonly Result[];
}

export type Unit = "ratio" | "bytes";

export interface Measure {
  readonly title: string;
  readonly unit: Unit;
  /** Undefined if something that it needs was not measured. */
  readonly of: (result: Result, series: Series) => number | undefined;
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (at(sorted, Math.floor(middle)) + at(sorted, Math.ceil(middle))) / 2;
}

const named = (name: string | undefined, results: readonly Result[] = []): Result | undefined =>
  results.find(({ subject, failure }) => subject.name === name && !failure);

/** The time of `result`, as a multiple of that of the case with this name. */
export function ratioTo(name: string | undefined, result: Result, results?: readonly Result[]): number | undefined {
  const other = named(name, results);
  return other && median(result.samples) / median(other.samples);
}

function memoryGrowth({ subject, peak }: Result, { tenth }: Series): number | undefined {
  const smaller = named(subject.name, tenth)?.peak;
  return peak && smaller && peak / smaller;
}

export const MEASURES = {
  time: {
    title: "Time, of the baseline's",
    unit: "ratio",
    of: (result, { results }) => ratioTo(result.subject.baseline, result, results),
  },
  memory: { title: "Memory", unit: "bytes", of: ({ peak }) => peak },
  output: { title: "Output", unit: "bytes", of: ({ bytes }) => bytes },
  timeGrowth: {
    title: "Time, of that on a tenth",
    unit: "ratio",
    of: (result, { tenth }) => ratioTo(result.subject.name, result, tenth),
  },
  memoryGrowth: { title: "Memory, of that on a tenth", unit: "ratio", of: memoryGrowth },
} as const satisfies Record<string, Measure>;
