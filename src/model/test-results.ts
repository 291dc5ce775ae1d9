// Results for each test, in the one form that every runner's are read into.
import * as z from "zod/mini";
import { NAME_SEPARATOR } from "./proof.js";

export type TestOutcome = "passed" | "failed" | "skipped";

export interface TestResult {
  /** Its file, or for Go its package. Empty where the runner does not say. */
  readonly file: string;
  /** Its suites and its own title. With none it stands for the whole file, such as one that did not load. */
  readonly titles: readonly string[];
  readonly outcome: TestOutcome;
}

export const testResultSchema = z.object({
  file: z.string(),
  titles: z.array(z.string()),
  outcome: z.enum(["passed", "failed", "skipped"]),
});

/** Reads a runner's standard output as it comes. */
export interface OutputReader {
  /** Gives what to show in the line's place. The line has its line end. */
  read(line: string): string;
  results(): TestResult[];
}

/** The package at the root of a repository. Its tests go by their titles alone. */
export const ROOT_PACKAGE = ".";

export function testName({ file, titles }: Pick<TestResult, "file" | "titles">): string {
  if (file === ROOT_PACKAGE) return titles.join(NAME_SEPARATOR) || "(the root package)";
  return (file ? [file, ...titles] : titles).join(NAME_SEPARATOR);
}

const WEIGHTS: Readonly<Record<TestOutcome, number>> = { skipped: 0, passed: 1, failed: 2 };

/** Tests of one name are one test, which fails if any of them does. */
export function byName(results: Iterable<TestResult>): Map<string, TestResult> {
  const tests = new Map<string, TestResult>();
  for (const result of results) {
    const name = testName(result);
    const known = tests.get(name);
    if (!known || WEIGHTS[result.outcome] > WEIGHTS[known.outcome]) tests.set(name, result);
  }
  return tests;
}
