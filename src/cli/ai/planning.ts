import { openPlane } from "../../companion/open.js";
import type { NewTask } from "../../companion/tasks/create.js";
import { newFeature, type Planned, planningTask } from "../../companion/tasks/planning.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { sayNext } from "./next-step.js";

function queued(tasks: readonly Planned[]): Outcome {
  const next = `ai dispatch ${tasks[0]?.id}`;
  return {
    data: { tasks, next },
    print() {
      for (const { id, path, created } of tasks)
        say(created ? `Queued ${id} in ${path}.` : `${id} is already in ${path}.`);
      sayNext(next);
    },
  };
}

const inPhase =
  (phase: "research" | "planning") =>
  async ({ directory, args: [name = ""], options }: Invocation<NewTask>): Promise<Outcome> =>
    queued([await planningTask(openPlane(directory), phase, name, options)]);

export const research = inPhase("research");
export const plan = inPhase("planning");
export const feature = async ({ directory, args: [brief = ""], options }: Invocation<NewTask>): Promise<Outcome> =>
  queued(await newFeature(openPlane(directory), brief, options));
