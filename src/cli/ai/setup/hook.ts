// `ai hook before` and `ai hook after`, which an agent tool calls around each edit.
import { readFileSync } from "node:fs";
import { workTreeSensors } from "../../../companion/agents/applicable-rules.js";
import { run as checkScope } from "../../../companion/hook/before.js";
import { readEdits } from "../../../companion/hook/edits.js";
import { openPlane } from "../../../companion/open.js";
import { withChangedFiles } from "../../../companion/run/changed-files.js";
import { runProcess } from "../../../companion/run/process.js";
import { describeExit } from "../../../model/event-wording.js";
import { EXIT } from "../../../model/failure.js";
import type { RepoPath } from "../../../model/paths.js";
import { fireSensors } from "../../../validate/sensors.js";
import type { Outcome } from "../../command.js";
import { complain } from "../../terminal.js";

const STANDARD_INPUT = 0;
/** The tools show the agent what a hook prints only if it exits with this code. */
const EXIT_THAT_TELLS_THE_AGENT = 2;
/** They show at most about this much of it. */
const MOST_CHARACTERS = 2500;

/** For a plain `ai hook before`, the launcher goes straight to the hook's own bundle. This runs when it has flags. */
export function runHookBefore(): Outcome {
  // It prints its own answer, and sets the exit code.
  checkScope();
  return { exit: Number(process.exitCode ?? EXIT.success), data: {}, printsDocument: true, print: () => undefined };
}

/** Runs the sensors that match the paths. An extension's checks are whole test suites, which are left to `ai verify`. */
async function sensorFailures(root: string, paths: readonly RepoPath[]): Promise<string[]> {
  const { timeoutSeconds } = openPlane(root).config.policy;
  const failures: string[] = [];
  for (const sensor of fireSensors(workTreeSensors(root, []), paths)) {
    const ran = await withChangedFiles(root, [sensor], (env) =>
      runProcess(sensor.command, { root, env, timeoutSeconds, onOutput: () => undefined }),
    );
    if (ran.exit === 0) continue;
    const output = ran.tail.slice(-MOST_CHARACTERS).trim();
    failures.push(`The ${sensor.severity} sensor ${sensor.id} ${describeExit(ran)}.\n${output}`);
  }
  return failures;
}

export async function runHookAfter(): Promise<Outcome> {
  const { edits } = readEdits(readFileSync(STANDARD_INPUT, "utf8"));
  const failures: string[] = [];
  for (const [root, paths] of edits) failures.push(...(await sensorFailures(root, paths)));
  return {
    exit: failures.length > 0 ? EXIT_THAT_TELLS_THE_AGENT : EXIT.success,
    data: { failures },
    print() {
      for (const line of failures.flatMap((failure) => failure.split("\n"))) complain(line);
    },
  };
}
