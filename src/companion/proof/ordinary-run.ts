// Runs a branch's own commands, and keeps what each said of its tests.
import type { CommandRun } from "../../model/events.js";
import { cannotFail } from "../../model/skipped-commands.js";
import { shorten } from "../../model/wording.js";
import { isTestFile } from "../../validate/file-roles.js";
import type { ProcessOptions } from "../run/process.js";
import type { RunObserver } from "../run/run-commands.js";
import type { Copy } from "./copy.js";
import { copyEnvironment, guestVariables } from "./copy-environment.js";
import { type Period, wasBuilt } from "./ignored-files.js";
import { type Lab, runTests, type TestOptions, type TestRun } from "./run-tests.js";
import type { CommandResult } from "./trial.js";

interface Finished extends TestRun {
  readonly period: Period;
  /** For a command that ran in the copy, the code that it built there. */
  readonly builtInCopy?: readonly string[];
}

export interface Ordinary extends Finished {
  /** Whether it runs tests, and is not a linter or a build. */
  readonly isTest: boolean;
}

const TEST_WORD =
  /(?<![\w/.-])(?:tests?|spec|(?:vi|py|unit|c|nex)test|rspec|jest|mocha|ava|tap|phpunit|tox|nox)(?![\w/.-])/;
const TEST_SCRIPT = /tests?\.\w+(?: |$)/;
const ONLY_LOOKS = /^(?:!|test|\[|grep|rg|ls) /;
const LAST_LINE_CHARACTERS = 200;

export function resultOf({ ran, results }: TestRun): CommandResult {
  const lastLine = shorten(ran.tail.trim().split("\n").at(-1) ?? "", LAST_LINE_CHARACTERS);
  return { command: ran.command, passed: ran.exit === 0, results, lastLine };
}

function looksLikeTests({ results, ran: { command } }: Finished): boolean {
  if (results) return true;
  return (TEST_WORD.test(command) || TEST_SCRIPT.test(command)) && !ONLY_LOOKS.test(command);
}

/** Says which commands take part in the experiment. If none looks like tests, they are all that the project has. */
function markTests(finished: readonly Finished[], required: readonly string[]): Ordinary[] {
  const couldBeTests = ({ ran: { command } }: Finished): boolean =>
    required.includes(command) && !cannotFail(command) && !command.includes("CASEFILE_CHANGED");
  const candidates = finished.filter(couldBeTests);
  const likely = candidates.filter(looksLikeTests);
  const tests = likely.length > 0 ? likely : candidates;
  return finished.map((one) => ({ ...one, isTest: tests.includes(one) }));
}

async function runTimed(lab: Lab, command: string, options: TestOptions): Promise<Finished> {
  const from = Date.now();
  const run = await runTests(lab, command, options);
  return { ...run, period: { from, to: Date.now() + 1 } };
}

async function runInCopy(lab: Lab, command: string, options: ProcessOptions, copy: Copy): Promise<Finished> {
  const changed = lab.branch.changes.map(({ path }) => path).filter((path) => !isTestFile(path));
  const env = { ...copyEnvironment(copy, lab.branch, changed, lab.runners), ...options.env };
  const run = await runTimed(lab, command, { ...options, root: copy.root, top: copy.top, isGuest: true, env });
  return { ...run, builtInCopy: copy.writtenFiles().filter((file) => wasBuilt(file, run.period)) };
}

/** Where no test even starts, the fault may be the copy's. */
const gotNowhere = ({ ran, results = [] }: TestRun): boolean =>
  ran.exit !== 0 && !ran.timedOut && results.every(({ titles }) => titles.length === 0);

/** `top` is the top of the checkout. With a `copy`, the commands run there. */
export function ordinaryRunner(lab: Lab, top: string, copy: Copy | undefined, observer: RunObserver) {
  const finished: Finished[] = [];
  async function runOne(command: string, options: ProcessOptions): Promise<Finished> {
    const inCopy = copy && (await runInCopy(lab, command, options, copy));
    if (inCopy && !gotNowhere(inCopy)) return inCopy;
    if (!inCopy) return runTimed(lab, command, { ...options, top, isGuest: false });
    observer.onTrial("the same in the checkout itself, since it failed in the copy before any test was named");
    const env = { ...guestVariables(lab.runners), ...options.env };
    return runTimed(lab, command, { ...options, env, top, isGuest: true });
  }
  async function start(command: string, options: ProcessOptions): Promise<CommandRun> {
    const run = await runOne(command, options);
    finished.push(run);
    return run.ran;
  }
  /** `required` are the commands that must pass. */
  return { start, finished: (required: readonly string[]): Ordinary[] => markTests(finished, required) };
}
