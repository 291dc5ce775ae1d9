// `ai skills list`, `add` and `remove`.
import { join } from "node:path";
import { locked } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import { listSkills, planAdding, planRemoving, withLibrary } from "../../companion/setup/skills.js";
import { applyPlan, type Plan } from "../../companion/setup/writer.js";
import { count } from "../../model/wording.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";
import { sayNext } from "./next-step.js";
import { printSteps, stepData } from "./print-steps.js";

type Call = Invocation<{ from?: string }>;

function carryOut(root: string, names: readonly string[], planFor: (name: string) => Plan): Outcome {
  // A name that is wrong must stop them all.
  for (const name of names) planFor(name);
  const steps = names.flatMap((name) => {
    const plan = planFor(name);
    applyPlan(root, plan);
    return plan.steps;
  });
  return {
    data: { steps: stepData(steps), next: "ai sync" },
    print() {
      printSteps(steps);
      sayNext("ai sync");
    },
  };
}

export async function list({ directory, options: { from } }: Call): Promise<Outcome> {
  const skills = listSkills(openPlane(directory).folder);
  const available =
    from === undefined ? [] : await withLibrary(directory, from, (library) => [...library.skills.keys()].sort());
  return {
    data: { skills, available },
    print() {
      for (const { name, added, from: origin, edited } of skills)
        say(
          paint("bold", name),
          added ? `  added${origin ? ` from ${origin}` : ""}` : "  the project's own",
          edited.length > 0 && `, with ${count(edited.length, "file")} edited here`,
        );
      if (skills.length === 0) say("The plane has no skills.");
      if (from !== undefined) say(`Available: ${available.join(", ") || "none"}.`);
    },
  };
}

export function add({ directory, args, options: { from } }: Call): Promise<Outcome> {
  const plane = openPlane(directory);
  const root = plane.folder;
  return locked(plane, () =>
    withLibrary(directory, from ?? join(root, "packs"), (library) =>
      carryOut(root, args, (name) => planAdding(root, library, name)),
    ),
  );
}

export function remove({ directory, args }: Call): Promise<Outcome> {
  const plane = openPlane(directory);
  return locked(plane, async () => carryOut(plane.folder, args, (name) => planRemoving(plane.folder, name)));
}
