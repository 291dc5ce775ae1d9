import { findTasks } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import { describeEvent } from "../../model/event-wording.js";
import { EXIT } from "../../model/failure.js";
import { compareText } from "../../model/order.js";
import { LOG_FILE } from "../../model/task-folder.js";
import { readTask } from "../../project/task-sources.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default async function run({ directory, args: [typed] }: Invocation<object>): Promise<Outcome> {
  const plane = openPlane(directory);
  const tasks = (await findTasks(plane, typed)).map((folder) =>
    readTask(plane.folder, folder, (name) => name === LOG_FILE),
  );
  const events = tasks.flatMap(({ log }) => log.events);
  if (typed === undefined) events.sort((left, right) => compareText(left.at, right.at));
  const faults = tasks.flatMap(({ id, log }) => (log.fault ? { task: id, ...log.fault } : []));
  return {
    exit: faults.length > 0 ? EXIT.refused : EXIT.success,
    data: { events, faults },
    print() {
      for (const event of events)
        say(
          paint("dim", `${event.at.slice(0, 19)}Z  `),
          `${event.task} #${event.sequence}  `,
          paint("bold", event.type),
          ` ${describeEvent(event)}`.trimEnd(),
        );
      for (const { task, message } of faults)
        say(paint("red", `${task}: ${message}`), " The events from there on are not shown.");
      if (events.length + faults.length === 0) say("No events.");
    },
  };
}
