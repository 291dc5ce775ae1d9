// Runs a branch's own commands, and keeps what each said of its tests.
import type { CommandRun } from "../../model/events.js";
import { cannotFail } from "../../model/skipped-commands.js";
import { shorten } from "../../model/wording.js";
import { isTestFile } from "../../validate/file-roles.js";
import type { ProcessOptions } from "../run/process.js";
import type { Copy } from "./copy.js";
import { copyEnvironment } from "./copy-environment.js";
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
  /(?<![\w/.-])(?:tests?|spec|unit|e2e|integration|playwright|cypress|(?:vi|py|unit|c|nex)test|rspec|jest|mocha|ava|tap|phpunit|tox|nox)(?![\w/.-])/;
const TEST_SCRIPT = /tests?\.\w+(?: |$)/;
const ONLY_LOOKS = /^(?:!|test|\[|grep|rg|ls) /;
const SAID_CHARACTERS = 200;

export function resultOf({ ran, results }: TestRun): CommandResult {
  const lines = ran.tail.trim().split("\n");
  const line = lines.findLast((text) => /error|fail/i.test(text) && !/^\s*at |^npm /.test(text)) ?? lines.at(-1) ?? "";
  return { command: ran.command, passed: ran.exit === 0, results, said: shorten(line.trim(), SAID_CHARACTERS) };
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

/** `top` is the top of the checkout. With a `copy`, the commands run there. */
export function ordinaryRunner(lab: Lab, top: string, copy: Copy | undefined) {
  const finished: Finished[] = [];
  async function start(command: string, options: ProcessOptions): Promise<CommandRun> {
    const inCheckout = { ...options, top, isGuest: false };
    const run = copy ? await runInCopy(lab, command, options, copy) : await runTimed(lab, command, inCheckout);
    finished.push(run);
    return run.ran;
  }
  /** `required` are the commands that must pass. */
  return { start, finished: (required: readonly string[]): Ordinary[] => markTests(finished, required) };
}
