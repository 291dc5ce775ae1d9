import { findTask } from "../../companion/access.js";
import { runTasks } from "../../companion/agents/run.js";
import { openPlane, type Plane } from "../../companion/open.js";
import { EXIT, Failure } from "../../model/failure.js";
import { sameName, suggest } from "../../model/wording.js";
import { listTasks } from "../../project/task-list.js";
import type { Invocation, Outcome } from "../command.js";
import { complain, paint, say } from "../terminal.js";
import { liveOutput } from "./run-output.js";

function tasksOfFeature({ folder }: Plane, name: string): string[] {
  const tasks = listTasks(folder).filter(({ state }) => state !== "cancelled");
  const ids = tasks.flatMap(({ id, feature }) => (sameName(feature, name) ? id : []));
  if (ids.length > 0) return ids;
  const features = tasks.flatMap(({ feature }) => feature ?? []);
  throw new Failure("usage", `No task has the feature "${name}".`, suggest(name, features, "`ai tasks` lists them."));
}

export default async function run({
  directory,
  args: [typed],
  options: { feature, budget, base, json },
}: Invocation<{ feature?: string; budget?: string; base?: string }>): Promise<Outcome> {
  if (!typed === !feature) throw new Failure("usage", "Name one task, or give --feature NAME.");
  if (budget !== undefined && !(Number(budget) > 0))
    throw new Failure("usage", `--budget takes minutes, not "${budget}".`);
  const plane = openPlane(directory, base);
  const ids = feature ? tasksOfFeature(plane, feature) : [(await findTask(plane, typed ?? "")).id];
  const tasks = await runTasks(plane, ids, budget ? Number(budget) : undefined, {
    ...liveOutput(json),
    onStep: (task, words) => (json ? complain : say)(paint("bold", `${task}: `), words),
  });
  return {
    exit: tasks.some(({ stopped }) => stopped) ? EXIT.refused : EXIT.success,
    data: { tasks },
    print() {
      for (const { task, stopped } of tasks) {
        if (!stopped) say(paint("green", "finished  "), task);
        else {
          const [first, ...rest] = stopped.detail.split("\n");
          say(paint("yellow", stopped.reason.padEnd(10)), `${task}: ${first}`);
          for (const line of [...rest, ...(stopped.next ? [`Next: ${stopped.next}`] : [])]) say(" ".repeat(10), line);
        }
      }
    },
  };
}
