// What the machine ran, from the log.

import { describeExit } from "../../model/event-wording.js";
import type { CommandRun } from "../../model/events.js";
import { lastEvent } from "../../model/log.js";
import type { Task } from "../../model/task.js";
import type { Judgement } from "./judgement.js";

const MOST_RUNS = 8;
/** Only the newest runs keep their output. */
const MOST_WITH_OUTPUT = 3;

function commandView(ran: CommandRun, withOutput: boolean) {
  const passed = ran.exit === 0 && !ran.timedOut;
  const result = ran.skipped ? "skipped" : passed ? "pass" : "fail";
  const says = ran.skipped
    ? `Not run: ${ran.skipped}.`
    : `It ${describeExit(ran)} after ${(ran.milliseconds / 1000).toFixed(1)} s.`;
  return { command: ran.command, result, says, tail: withOutput ? ran.tail.trimEnd() : "" };
}

/** Without a verdict, it is not known whether a run is of the present code, and it gets no label. */
export function runsView({ log }: Task, verdict: Judgement | undefined) {
  const latest = lastEvent(log, "run");
  const others = log.events
    .flatMap((event) => ((event.type === "run" || event.type === "exec") && event !== latest ? event : []))
    .reverse();
  const runs = [...(latest ? [latest] : []), ...others];
  const shown = runs.slice(0, MOST_RUNS).map((run, index) => ({
    name:
      run === latest
        ? "Latest run"
        : run.type === "exec"
          ? ["Extra run", run.label].filter(Boolean).join(": ")
          : "Earlier run",
    label: verdict && (verdict.current.includes(run.hash) ? "recorded" : "stale"),
    at: run.at,
    environment: Object.values(run.environment).join(", "),
    edited: run.edited,
    commands: run.commands.map((ran) => commandView(ran, index < MOST_WITH_OUTPUT)),
  }));
  return { shown, omitted: runs.length - shown.length };
}
