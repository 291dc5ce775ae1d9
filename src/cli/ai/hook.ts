// `ai hook before` and `ai hook after`, which an agent tool calls around each edit.
import { readFileSync } from "node:fs";
import { workTreeSensors } from "../../companion/agents/applicable-rules.js";
import { run as checkScope } from "../../companion/hook/before.js";
import { readEdits } from "../../companion/hook/edits.js";
import { openPlane } from "../../companion/open.js";
import { withChangedFiles } from "../../companion/run/changed-files.js";
import { runProcess } from "../../companion/run/process.js";
import { describeExit } from "../../model/event-wording.js";
import { fireSensors } from "../../validate/sensors.js";
import type { Outcome } from "../command.js";
import { complain } from "../terminal.js";

/** The tools show the agent what a hook prints only with this code, and at most about this much. */
const [TELLS_THE_AGENT, MOST_CHARACTERS] = [2, 2500];

/** The launcher goes straight to the hook's own bundle. This serves it when other flags are given. */
export function before(): Outcome {
  checkScope();
  return { exit: Number(process.exitCode ?? 0), data: {}, printsDocument: true, print: () => undefined };
}

/** An extension's checks are whole test suites, which are left to `ai verify`. */
export async function after(): Promise<Outcome> {
  const failures: string[] = [];
  for (const [root, paths] of readEdits(readFileSync(0, "utf8")).edits) {
    const { timeoutSeconds } = openPlane(root).config.policy;
    for (const sensor of fireSensors(workTreeSensors(root, []), paths)) {
      const ran = await withChangedFiles(root, [sensor], (env) =>
        runProcess(sensor.command, { root, env, timeoutSeconds, onOutput: () => undefined }),
      );
      if (ran.exit !== 0)
        failures.push(
          `The ${sensor.severity} sensor ${sensor.id} ${describeExit(ran)}.\n${ran.tail.slice(-MOST_CHARACTERS).trim()}`,
        );
    }
  }
  return {
    exit: failures.length > 0 ? TELLS_THE_AGENT : 0,
    data: { failures },
    print() {
      for (const line of failures.flatMap((failure) => failure.split("\n"))) complain(line);
    },
  };
}
