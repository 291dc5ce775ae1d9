// `ai run`.

import { findTask } from "../../../companion/access.js";
import { runTasks } from "../../../companion/agents/run-tasks.js";
import { openPlane, type Plane } from "../../../companion/open.js";
import { reopenCommand } from "../../../gate/checks/wording.js";
import { EXIT, Failure } from "../../../model/failure.js";
import { phaseOf } from "../../../model/log.js";
import { LOG_FILE } from "../../../model/task-folder.js";
import { sameName, suggest } from "../../../model/wording.js";
import { listTasks } from "../../../project/task-list.js";
import { readTask } from "../../../project/task-sources.js";
import type { Outcome } from "../../command.js";
import { complain, paint, say } from "../../terminal.js";
import { liveOutput } from "../run-output.js";
import type { Call } from "./commands.js";

const REASON_WIDTH = 10;

function tasksOfFeature({ folder }: Plane, name: string): string[] {
  const tasks = listTasks(folder).filter(({ state }) => state !== "cancelled");
  const ids = tasks.filter(({ feature }) => sameName(feature, name)).map(({ id }) => id);
  if (ids.length > 0) return ids;
  const features = tasks.flatMap(({ feature }) => feature ?? []);
  throw new Failure("usage", `No task has the feature "${name}".`, suggest(name, features, "`ai tasks` lists them."));
}

async function namedTask(plane: Plane, typed: string): Promise<string> {
  const found = readTask(plane.folder, await findTask(plane, typed), (name) => name === LOG_FILE);
  if (phaseOf(found) !== "cancelled") return found.id;
  throw new Failure("refused", `${found.id} is cancelled.`, reopenCommand(found.id));
}

async function tasksToRun(plane: Plane, task: string | undefined, feature: string | undefined): Promise<string[]> {
  if (task && !feature) return [await namedTask(plane, task)];
  if (feature && !task) return tasksOfFeature(plane, feature);
  throw new Failure("usage", "Name one task, or give --feature NAME.");
}

function budgetMinutes(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  const minutes = Number(typed);
  if (minutes > 0) return minutes;
  throw new Failure("usage", `--budget takes minutes, not "${typed}".`);
}

export async function runUntilDone({ directory, args: [typed], options }: Call<"run">): Promise<Outcome> {
  const minutes = budgetMinutes(options.budget);
  const plane = openPlane(directory, options.base);
  const ids = await tasksToRun(plane, typed, options.feature);
  const tell = options.json ? complain : say;
  const tasks = await runTasks(plane, ids, minutes, {
    ...liveOutput(options.json),
    onStep: (task, words) => tell(paint("bold", `${task}: `), words),
  });
  return {
    exit: tasks.some(({ stopped }) => stopped) ? EXIT.refused : EXIT.success,
    data: { tasks },
    print() {
      for (const { task, stopped } of tasks) {
        if (!stopped) {
          say(paint("green", "finished".padEnd(REASON_WIDTH)), task);
          continue;
        }
        const [first, ...rest] = stopped.detail.split("\n");
        if (stopped.next) rest.push(`Next: ${stopped.next}`);
        say(paint("yellow", stopped.reason.padEnd(REASON_WIDTH)), `${task}: ${first}`);
        for (const line of rest) say(" ".repeat(REASON_WIDTH), line);
      }
    },
  };
}
