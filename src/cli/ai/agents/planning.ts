// `ai feature new`, `ai research` and `ai plan`, which queue the tasks that lead to other tasks.
import { openPlane } from "../../../companion/open.js";
import type { NewTask } from "../../../companion/tasks/create.js";
import { newFeature, type Planned, planningTask } from "../../../companion/tasks/planning.js";
import type { HasFlagsFor, Outcome } from "../../command.js";
import { say } from "../../terminal.js";
import { sayNext } from "../next-step.js";
import type { Call } from "./commands.js";

function queuedOutcome(tasks: readonly Planned[]): Outcome {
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

export async function runFeatureNew({ directory, args: [brief], options }: Call<"feature new">): Promise<Outcome> {
  const request = options satisfies HasFlagsFor<Pick<NewTask, "feature">>;
  return queuedOutcome(await newFeature(openPlane(directory), brief, request));
}

async function queuePhase(phase: "research" | "planning", call: Call<"research" | "plan">): Promise<Outcome> {
  const [feature] = call.args;
  const request = call.options satisfies HasFlagsFor<Pick<NewTask, "purpose">>;
  const task = await planningTask(openPlane(call.directory), phase, feature, request);
  return queuedOutcome([task]);
}

export const runResearch = (call: Call<"research">): Promise<Outcome> => queuePhase("research", call);
export const runPlan = (call: Call<"plan">): Promise<Outcome> => queuePhase("planning", call);
