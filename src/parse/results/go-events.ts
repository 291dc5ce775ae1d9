// The events of `go test -json`, to test results and back to the text that `go test` prints.
import * as z from "zod/mini";
import { attempt } from "../../model/attempt.js";
import type { OutputReader, TestOutcome, TestResult } from "../../model/test-results.js";

const maybeText = z.optional(z.string());
const eventSchema = z.object({ Action: z.string(), Package: maybeText, Test: maybeText, Output: maybeText });

const OUTCOMES = new Map<string, TestOutcome>([
  ["pass", "passed"],
  ["fail", "failed"],
  ["skip", "skipped"],
]);
/** Before Go 1.24 this line is no event. */
const NOT_BUILT = /^FAIL\t(\S+) \[(?:build|setup) failed\]/;
const PROGRESS = /^(?:=== |PASS\n)/;
const KEPT_CHARACTERS = 100_000;

/** Unless `isVerbose`, a test's output is shown only if it fails. */
export function goEventReader(isVerbose: boolean): OutputReader {
  const tests = new Map<string, TestResult>();
  const heldOutput = new Map<string, string>();
  const failedPackages = new Set<string>();

  function release(key: string): string {
    const output = heldOutput.get(key) ?? "";
    heldOutput.delete(key);
    return output;
  }

  function readTestEvent(file: string, test: string, action: string, output: string): string {
    const key = `${file}\0${test}`;
    const outcome = OUTCOMES.get(action);
    // A test that starts and never ends has panicked, or run out of time.
    if (outcome || action === "run") tests.set(key, { file, titles: [test], outcome: outcome ?? "failed" });
    if (isVerbose) return output;
    const held = release(key) + (PROGRESS.test(output) ? "" : output);
    if (!outcome) heldOutput.set(key, held.slice(-KEPT_CHARACTERS));
    return outcome === "failed" ? held : "";
  }

  function readPackageEvent(file: string, action: string, output: string): string {
    if (action !== "fail") return isVerbose || !PROGRESS.test(output) ? output : "";
    failedPackages.add(file);
    const unfinished = [...heldOutput.keys()].filter((key) => key.startsWith(`${file}\0`));
    return unfinished.map(release).join("");
  }

  function read(line: string): string {
    const event = attempt(() => z.parse(eventSchema, JSON.parse(line)));
    if (!event) {
      const [, notBuilt] = NOT_BUILT.exec(line) ?? [];
      if (notBuilt) failedPackages.add(notBuilt);
      return line;
    }
    const { Action: action, Package: file = "", Test: test, Output: output = "" } = event;
    // A benchmark has no event for its end.
    const isTest = test !== undefined && !test.startsWith("Benchmark");
    return isTest ? readTestEvent(file, test, action, output) : readPackageEvent(file, action, output);
  }

  function results(): TestResult[] {
    const all = [...tests.values()];
    const explained = new Set(all.filter(({ outcome }) => outcome === "failed").map(({ file }) => file));
    const unloaded = [...failedPackages].filter((file) => !explained.has(file));
    return [...all, ...unloaded.map((file): TestResult => ({ file, titles: [], outcome: "failed" }))];
  }

  return { read, results };
}
