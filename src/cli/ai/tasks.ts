import { openPlane } from "../../companion/open.js";
import { sameName } from "../../model/wording.js";
import { listTasks } from "../../project/task-list.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default function run({
  directory,
  options: { state, feature, risk },
}: Invocation<{ state?: string; feature?: string; risk?: string }>): Outcome {
  const tasks = listTasks(openPlane(directory).folder).filter(
    (task) =>
      (!state || task.state === state) &&
      (!risk || task.risk === risk) &&
      (!feature || sameName(task.feature, feature)),
  );
  const width = tasks.reduce((most, { id }) => Math.max(most, id.length), 0);
  return {
    data: { tasks },
    print() {
      for (const task of tasks)
        say(
          task.state.padEnd(10),
          paint("bold", task.id.padEnd(width)),
          `  ${(task.risk ?? "?").padEnd(7)} ${task.title ?? ""}`,
          task.feature && paint("dim", `  [${task.feature}]`),
        );
      if (tasks.length === 0) say("No tasks.");
    },
  };
}
