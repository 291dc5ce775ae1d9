import { findTasks } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import { auditTasks } from "../../companion/tasks/audit.js";
import { EXIT } from "../../model/failure.js";
import { count } from "../../model/wording.js";
import { readTask } from "../../project/task-sources.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default async function run({ directory, args: [typed] }: Invocation<object>): Promise<Outcome> {
  const plane = openPlane(directory);
  const tasks = await auditTasks(
    plane,
    (await findTasks(plane, typed)).map((folder) => readTask(plane.folder, folder)),
  );
  const broken = tasks.filter(({ fault }) => fault);
  const events = tasks.reduce((sum, task) => sum + task.events, 0);
  return {
    exit: broken.length > 0 ? EXIT.refused : EXIT.success,
    data: { intact: broken.length === 0, tasks },
    print() {
      for (const { task, fault } of broken) say(paint("red", `${task}: `), fault);
      say(
        `Checked ${count(events, "event")} of ${count(tasks.length, "task")}: ${broken.length > 0 ? `${count(broken.length, "log is", "logs are")} not intact` : "all intact"}.`,
      );
    },
  };
}
