// What our reporter for `node --test` writes, one result a line, to test results.
import * as z from "zod/mini";
import { type TestResult, testResultSchema } from "../../model/test-results.js";

export function parseNodeLines(text: string): TestResult[] {
  const lines = text.split("\n").filter(Boolean);
  return lines.map((line) => z.parse(testResultSchema, JSON.parse(line)));
}
