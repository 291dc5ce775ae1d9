// Shows commands in the terminal as they run, and how each ended.

import type { RunObserver } from "../../companion/run/run-commands.js";
import { describeExit } from "../../model/event-wording.js";
import type { Run } from "../../model/events.js";
import { listSome } from "../../model/wording.js";
import { complain, paint, say } from "../terminal.js";
import { printProof } from "./print-proof.js";

const MOST_NAMED = 10;

/** With `--json`, everything goes to standard error: standard output is kept for the result. */
export function liveOutput(json: boolean): RunObserver {
  const tell = json ? complain : say;
  return {
    onWait: () => complain("Waiting for another run in this checkout to end."),
    onStart: (command) => tell(paint("bold", `$ ${command}`)),
    onTrial: (what) => tell(paint("dim", `Running ${what}`)),
    onOutput: (chunk, stream) => process[json ? "stderr" : stream].write(chunk),
  };
}

function printCommand(ran: Run["commands"][number]): void {
  if (ran.skipped) {
    say(paint("yellow", "skip"), `  ${ran.command} (${ran.skipped})`);
    return;
  }
  const result = ran.exit === 0 ? paint("green", "pass") : paint("red", "FAIL");
  const seconds = (ran.milliseconds / 1000).toFixed(1);
  say(result, `  ${ran.command} (${describeExit(ran)} after ${seconds} s)`);
}

export function printRun(run: Run): void {
  const { commands, edited, created } = run;
  for (const ran of commands) printCommand(ran);
  printProof(run);
  if (edited.length > 0) {
    const warning = paint("red", `The run edited ${listSome(edited, MOST_NAMED)}.`);
    say(warning, " It did not test the code as it is now, so run it again.");
  }
  if (created.length > 0) {
    const paths = created.map(({ path }) => path);
    const warning = paint("yellow", `The run created ${listSome(paths, MOST_NAMED)}.`);
    say(warning, " Ignore them, remove them, or keep them in scope.");
  }
}
