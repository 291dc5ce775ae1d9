// A run in the terminal.

import type { RunObserver } from "../../companion/run/run.js";
import { describeExit } from "../../model/event-wording.js";
import type { Run } from "../../model/events.js";
import { listSome } from "../../model/wording.js";
import { complain, paint, say } from "../terminal.js";

/** With `--json`, standard output is kept for the result. */
export function liveOutput(json: boolean | undefined): RunObserver {
  return {
    onWait: () => complain("Waiting for another run in this checkout to end."),
    onStart: (command) => (json ? complain : say)(paint("bold", `$ ${command}`)),
    onOutput: (chunk, stream) => process[json ? "stderr" : stream].write(chunk),
  };
}

export function printRun({ commands, edited, created }: Run): void {
  for (const ran of commands) {
    if (ran.skipped) say(paint("yellow", "skip"), `  ${ran.command} (${ran.skipped})`);
    else
      say(
        ran.exit === 0 ? paint("green", "pass") : paint("red", "FAIL"),
        `  ${ran.command} (${describeExit(ran)} after ${(ran.milliseconds / 1000).toFixed(1)} s)`,
      );
  }
  if (edited.length > 0)
    say(paint("red", `The run edited ${listSome(edited, 10)}.`), " It is no pass for the edited code: run it again.");
  if (created.length > 0)
    say(
      paint(
        "yellow",
        `The run created ${listSome(
          created.map(({ path }) => path),
          10,
        )}.`,
      ),
      " Ignore them, remove them, or keep them in scope.",
    );
}
