// A reporter for `node --test`, which writes one result a line. Node's own JUnit reporter does not name a test's file.
import { resolve } from "node:path";
import type { TestEvent } from "node:test/reporters";
import { fileURLToPath } from "node:url";
import type { TestOutcome, TestResult } from "../model/test-results.js";

type Ending = Extract<TestEvent, { type: "test:pass" | "test:fail" }>;

function outcomeOf({ type, data }: Ending): TestOutcome {
  if (data.skip || data.todo) return "skipped";
  return type === "test:pass" ? "passed" : "failed";
}

/** A suite's result is that of its tests, but one that is skipped does not report them. */
const isLeftOut = (event: Ending): boolean => event.data.details.type === "suite" && outcomeOf(event) !== "skipped";

export default async function* report(events: AsyncIterable<TestEvent>): AsyncGenerator<string> {
  // Node reports a file's events together, and a test's start before those of its subtests.
  const titles: string[] = [];
  let file = "";
  let hasFailedTest = false;
  for await (const event of events) {
    if (event.type === "test:start") {
      const { name, nesting, file: source = "" } = event.data;
      titles[nesting] = name;
      if (nesting > 0) continue;
      file = source.startsWith("file:") ? fileURLToPath(source) : source;
      hasFailedTest = false;
    }
    if (event.type !== "test:pass" && event.type !== "test:fail") continue;
    const { name, nesting } = event.data;
    const outcome = outcomeOf(event);
    // A suite that fails with no test to blame, as when its body throws, is a result of its own.
    if (isLeftOut(event) && (outcome === "passed" || hasFailedTest)) continue;
    if (outcome === "failed") hasFailedTest = true;
    const isWholeFile = nesting === 0 && resolve(name) === file;
    const result: TestResult = { file, titles: isWholeFile ? [] : [...titles.slice(0, nesting), name], outcome };
    yield `${JSON.stringify(result)}\n`;
  }
}
