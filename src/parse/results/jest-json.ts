// Jest's JSON report, which Vitest writes too, to test results.
import * as z from "zod/mini";
import type { TestOutcome, TestResult } from "../../model/test-results.js";

const assertion = z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() });
const testFile = z.object({ name: z.string(), status: z.string(), assertionResults: z.array(assertion) });
const report = z.object({ testResults: z.array(testFile) });

const outcomeOf = (status: string): TestOutcome => (status === "passed" || status === "failed" ? status : "skipped");

function resultsOf({ name: file, status, assertionResults }: z.infer<typeof testFile>): TestResult[] {
  const results = assertionResults.map(({ ancestorTitles, title, status }) => ({
    file,
    // Older releases of Vitest start with an empty title for the file.
    titles: [...ancestorTitles.filter(Boolean), title],
    outcome: outcomeOf(status),
  }));
  const failedOutsideTests = status === "failed" && results.every(({ outcome }) => outcome !== "failed");
  return failedOutsideTests ? [...results, { file, titles: [], outcome: "failed" }] : results;
}

export function parseJestJson(text: string): TestResult[] {
  const { data } = z.safeParse(report, JSON.parse(text));
  if (!data) throw new Error("It is not in Jest's format.");
  return data.testResults.flatMap(resultsOf);
}
