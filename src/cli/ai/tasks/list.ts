// `ai tasks`. It has a file of its own so that it loads nothing of the gate.
import { openPlane } from "../../../companion/open.js";
import { sameName } from "../../../model/wording.js";
import { listTasks } from "../../../project/task-list.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

export function runTaskList({ directory, options: { state, feature, risk } }: Call<"tasks">): Outcome {
  let tasks = listTasks(openPlane(directory).folder);
  if (state) tasks = tasks.filter((task) => task.state === state);
  if (risk) tasks = tasks.filter((task) => task.risk === risk);
  if (feature) tasks = tasks.filter((task) => sameName(task.feature, feature));
  const idWidth = tasks.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  return {
    data: { tasks },
    print() {
      for (const task of tasks)
        say(
          task.state.padEnd(10),
          paint("bold", task.id.padEnd(idWidth)),
          `  ${(task.risk ?? "?").padEnd(7)} `,
          task.title,
          task.feature && paint("dim", `  [${task.feature}]`),
        );
      if (tasks.length === 0) say("No tasks.");
    },
  };
}
