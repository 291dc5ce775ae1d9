import { openPlane } from "../../companion/open.js";
import { createTask, type NewTask } from "../../companion/tasks/create.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { sayNext } from "./next-step.js";

export default async function run({ directory, args: [title = ""], options }: Invocation<NewTask>): Promise<Outcome> {
  const { id, path } = await createTask(openPlane(directory), title, options);
  const next = `Write its brief.md, then: ai task start ${id}`;
  return {
    data: { task: id, state: "queue", path, next },
    print() {
      say(
        `Queued ${id} in ${path}.`,
        !options.target && !options.readOnly && " It has no target, so it may change no file.",
      );
      sayNext(next);
    },
  };
}
