// One run of the test commands on one tree, and how a test did in it.
import { byName, type TestOutcome, type TestResult, testName } from "../../model/test-results.js";

export interface CommandResult {
  readonly command: string;
  readonly passed: boolean;
  /** Undefined where there is only the exit code. */
  readonly results?: readonly TestResult[];
  /** The last line that it printed of a failure, or else its last line. */
  readonly said?: string;
}

/** A command that gave only its exit code is one test. */
export interface Test extends TestResult {
  readonly isCommand?: true;
}

export interface Trial {
  readonly commands: readonly CommandResult[];
  readonly tests: ReadonlyMap<string, Test>;
}

/** `unloaded` is a test whose file failed before the test could run. */
export type Seen = TestOutcome | "unloaded";

export function commandAsTest({ command, passed }: CommandResult): Test {
  return { file: "", titles: [command], outcome: passed ? "passed" : "failed", isCommand: true };
}

export function trialOf(commands: readonly CommandResult[]): Trial {
  return { commands, tests: byName(commands.flatMap((one) => one.results ?? commandAsTest(one))) };
}

/** Undefined where the trial says nothing of it. */
export function seenIn({ commands, tests }: Trial, test: Test): Seen | undefined {
  const { file, titles } = test;
  if (test.isCommand) {
    const ran = commands.find(({ command }) => command === titles[0]);
    return ran && commandAsTest(ran).outcome;
  }
  const own = tests.get(testName(test))?.outcome;
  if (own === "passed" || own === "failed") return own;
  if (tests.get(testName({ file, titles: [] }))?.outcome === "failed") return "unloaded";
  if (own) return own;
  // A runner may report only the suite, where that is skipped or fails before its tests start.
  const suites = titles.map((_, length) => tests.get(testName({ file, titles: titles.slice(0, length) })));
  const nearest = suites.findLast(Boolean)?.outcome;
  if (nearest === "failed") return "unloaded";
  return nearest === "skipped" ? nearest : undefined;
}

export const isFailure = (seen: Seen | undefined): boolean => seen === "failed" || seen === "unloaded";

export const allPassed = ({ commands }: Trial): boolean => commands.every(({ passed }) => passed);

export const testsThat = ({ tests }: Trial, outcome: TestOutcome): Test[] =>
  [...tests.values()].filter((test) => test.outcome === outcome);

/** Whether any test of its own ran. `node --test` counts a file with none as a test, which passes. */
export const ranTests = ({ tests }: Trial): boolean =>
  [...tests.values()].some(
    ({ isCommand, titles, outcome }) => !isCommand && titles.length > 0 && outcome !== "skipped",
  );
