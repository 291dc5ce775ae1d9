// `ai skills list`, `add` and `remove`.
import { join } from "node:path";
import { locked } from "../../../companion/access.js";
import { openPlane } from "../../../companion/open.js";
import { listSkills, planAdding, planRemoving, withLibrary } from "../../../companion/setup/skills.js";
import { applyPlan, type Plan } from "../../../companion/setup/writer.js";
import { count } from "../../../model/wording.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import { sayNext } from "../next-step.js";
import type { Call } from "./commands.js";
import { printSteps, stepsAsJson } from "./print-steps.js";

export async function runSkillsList({ directory, options: { from } }: Call<"skills list">): Promise<Outcome> {
  const skills = listSkills(openPlane(directory).folder);
  const available =
    from === undefined ? [] : await withLibrary(directory, from, (library) => [...library.skills.keys()].sort());
  return {
    data: { skills, available },
    print() {
      for (const skill of skills) {
        const added = skill.from ? `added from ${skill.from}` : "added";
        const origin = skill.added ? added : "the project's own";
        const edits = skill.edited.length > 0 && `, with ${count(skill.edited.length, "file")} edited here`;
        say(paint("bold", skill.name), `  ${origin}`, edits);
      }
      if (skills.length === 0) say("The plane has no skills.");
      if (from !== undefined) say("Available: ", available.join(", ") || "none", ".");
    },
  };
}

function applyToEach(root: string, names: readonly string[], planFor: (name: string) => Plan): Outcome {
  // Planning throws on a wrong name, which must stop them all before any is changed.
  for (const name of names) planFor(name);
  const steps = names.flatMap((name) => {
    const plan = planFor(name);
    applyPlan(root, plan);
    return plan.steps;
  });
  const next = "ai sync";
  return {
    data: { steps: stepsAsJson(steps), next },
    print() {
      printSteps(steps);
      sayNext(next);
    },
  };
}

export function runSkillsAdd({ directory, args: [names], options }: Call<"skills add">): Promise<Outcome> {
  const plane = openPlane(directory);
  const root = plane.folder;
  const source = options.from ?? join(root, "packs");
  return locked(plane, () =>
    withLibrary(directory, source, (library) => applyToEach(root, names, (name) => planAdding(root, library, name))),
  );
}

export function runSkillsRemove({ directory, args: [names] }: Call<"skills remove">): Promise<Outcome> {
  const plane = openPlane(directory);
  const root = plane.folder;
  return locked(plane, async () => applyToEach(root, names, (name) => planRemoving(root, name)));
}
