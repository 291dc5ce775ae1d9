// `ai log` and `ai audit verify`.
import { findTasks } from "../../../companion/access.js";
import { openPlane } from "../../../companion/open.js";
import { auditTasks } from "../../../companion/tasks/audit.js";
import { describeEvent } from "../../../model/event-wording.js";
import { EXIT } from "../../../model/failure.js";
import { compareText } from "../../../model/order.js";
import { LOG_FILE } from "../../../model/task-folder.js";
import { count } from "../../../model/wording.js";
import { readTask } from "../../../project/task-sources.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

const toWholeSeconds = (time: string): string => `${time.slice(0, "YYYY-MM-DDThh:mm:ss".length)}Z`;

export async function runLog({ directory, args: [typed] }: Call<"log">): Promise<Outcome> {
  const plane = openPlane(directory);
  const folders = await findTasks(plane, typed);
  const tasks = folders.map((folder) => readTask(plane.folder, folder, (name) => name === LOG_FILE));
  const events = tasks.flatMap(({ log }) => log.events);
  if (typed === undefined) events.sort((left, right) => compareText(left.at, right.at));
  const faults = tasks.flatMap(({ id, log }) => (log.fault ? { task: id, ...log.fault } : []));
  return {
    exit: faults.length > 0 ? EXIT.refused : EXIT.success,
    data: { events, faults },
    print() {
      for (const event of events)
        say(
          paint("dim", `${toWholeSeconds(event.at)}  `),
          `${event.task} #${event.sequence}  `,
          paint("bold", event.type),
          ` ${describeEvent(event)}`.trimEnd(),
        );
      for (const { task, message } of faults)
        say(paint("red", `${task}: ${message}`), " The events from there on are not shown.");
      if (events.length === 0 && faults.length === 0) say("No events.");
    },
  };
}

export async function runAuditVerify({ directory, args: [typed] }: Call<"audit verify">): Promise<Outcome> {
  const plane = openPlane(directory);
  const folders = await findTasks(plane, typed);
  const tasks = folders.map((folder) => readTask(plane.folder, folder));
  const audits = await auditTasks(plane, tasks);
  const broken = audits.filter(({ fault }) => fault);
  const intact = broken.length === 0;
  const events = audits.reduce((sum, audit) => sum + audit.events, 0);
  return {
    exit: intact ? EXIT.success : EXIT.refused,
    data: { intact, tasks: audits },
    print() {
      for (const { task, fault } of broken) say(paint("red", `${task}: `), fault);
      const result = intact ? "all intact" : `${count(broken.length, "log is", "logs are")} not intact`;
      say(`Checked ${count(events, "event")} of ${count(audits.length, "task")}: ${result}.`);
    },
  };
}
