// The targets, and how the results stand against them. Add a row to add a target.
import { QUICK_COMMANDS } from "./cases/quick.js";
import { MEASURES, type Measure, type Series } from "./figures.js";
import type { Input } from "./workspace.js";

interface Target {
  /** By default, every case. */
  readonly cases?: readonly string[];
  readonly on: readonly Input["kind"][];
  readonly measure: Measure;
  readonly most: number;
}

const { time, memory, output, timeOfTenth, timeGrowth, memoryGrowth } = MEASURES;
const KB = 1e3;
const MB = 1e6;
const PLANES = ["small", "mature", "large"] as const;
const QUICK = QUICK_COMMANDS.flatMap(({ name }) => [name, `${name}-first-run`]);
/** Twice the input may cost twice as much, and a quarter more for sorting and noise. */
const LINEAR = 2.5;

const TARGETS: readonly Target[] = [
  { cases: ["build-cold"], on: ["mature", "large", "corpus"], measure: time, most: 0.5 },
  { cases: ["build-cold"], on: ["large"], measure: memory, most: 1000 * MB },
  { cases: ["build-edit"], on: ["large"], measure: time, most: 0.1 },
  { cases: ["serve-reload"], on: ["large"], measure: timeOfTenth, most: 1.5 },
  { cases: ["lint-cold"], on: ["corpus"], measure: time, most: 6 },
  { cases: QUICK, on: PLANES, measure: time, most: 1 },
  { cases: ["vitest-proof", "node-test-proof"], on: PLANES, measure: time, most: 1.5 },
  { cases: ["vitest-same-tests", "node-test-same-tests"], on: PLANES, measure: time, most: 1.1 },
  { cases: ["build-cold"], on: ["mature"], measure: output, most: 25 * MB },
  { cases: ["page-load"], on: PLANES, measure: output, most: 150 * KB },
  // The finished task has no diff and no pictures.
  { cases: ["export"], on: PLANES, measure: output, most: 100 * KB },
  { cases: ["code-section"], on: ["shape"], measure: output, most: 10 * MB },
  { on: ["shape"], measure: timeGrowth, most: LINEAR },
  { on: ["shape"], measure: memoryGrowth, most: LINEAR },
];

export interface Verdict extends Pick<Target, "measure" | "most"> {
  readonly input: string;
  readonly name: string;
  readonly figure: number | undefined;
  readonly hasFailed: boolean;
}

export function judge(series: Series): Verdict[] {
  const targets = TARGETS.filter(({ on }) => on.includes(series.input.kind));
  return series.results.flatMap((result) => {
    const { name } = result.subject;
    const own = targets.filter(({ cases }) => cases?.includes(name) ?? true);
    return own.map(({ measure, most }) => {
      const figure = result.failure ? undefined : measure.of(result, series);
      return { input: series.label, name, measure, most, figure, hasFailed: result.failure !== undefined };
    });
  });
}
