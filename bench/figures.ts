// The figures that a target can limit.
import type { Result } from "./measure.js";
import { at } from "./plane/random.js";
import type { Input } from "./workspace.js";

/** What was measured on one input. */
export interface Series {
  readonly input: Input;
  readonly label: string;
  readonly results: readonly Result[];
  /** For `large`, the same cases on `mature`. */
  readonly tenth?: readonly Result[];
  /** For a shape, the same cases at half its size, and at a size so small that it costs only the start. */
  readonly half?: readonly Result[];
  readonly start?: readonly Result[];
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

/** The least that half of a shape must add to the cost of the start, as a share of it. Below that, noise decides. */
const LEAST_SHARE = 0.1;

/** What the whole shape adds to the cost of the start, as a multiple of what half of it adds: 2 if linear, 4 if quadratic. */
function growthOf(costOf: (result: Result) => number | undefined): Measure["of"] {
  return (result, series) => {
    const sizes = [series.start, series.half, series.results].map((results) => named(result.subject.name, results));
    const [start, half, whole] = sizes.map((atSize) => atSize && costOf(atSize));
    if (!start || !half || !whole) return undefined;
    return Math.max(whole - start, LEAST_SHARE * start) / Math.max(half - start, LEAST_SHARE * start);
  };
}

export const MEASURES = {
  time: {
    title: "Time, of the baseline's",
    unit: "ratio",
    of: (result, { results }) => ratioTo(result.subject.baseline, result, results),
  },
  memory: { title: "Memory", unit: "bytes", of: ({ peak }) => peak },
  output: { title: "Output", unit: "bytes", of: ({ bytes }) => bytes },
  timeOfTenth: {
    title: "Time, of that on a tenth",
    unit: "ratio",
    of: (result, { tenth }) => ratioTo(result.subject.name, result, tenth),
  },
  timeGrowth: { title: "Time added, of that at half", unit: "ratio", of: growthOf(({ samples }) => median(samples)) },
  memoryGrowth: { title: "Memory added, of that at half", unit: "ratio", of: growthOf(({ peak }) => peak) },
} as const satisfies Record<string, Measure>;
