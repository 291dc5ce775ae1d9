import { openPlane } from "../../companion/open.js";
import { findTests } from "../../companion/setup/found-tests.js";
import { planInit } from "../../companion/setup/init.js";
import { applyPlan } from "../../companion/setup/writer.js";
import { PLANE_CONFIG } from "../../model/paths.js";
import type { Policy } from "../../model/policy.js";
import { openProject } from "../../project/project.js";
import type { Invocation, Outcome } from "../command.js";
import { say, saySection } from "../terminal.js";
import { sayNext } from "./next-step.js";
import { printSteps, stepData } from "./print-steps.js";

const MOST_SHOWN = 15;

function printTests(tests: readonly string[], { commands, projectTests }: Policy): void {
  if (commands.length > 0) saySection("Every change to code must pass gate.commands", tests);
  else if (!projectTests) say("gate.project_tests is false, so only the commands of contracts will be run.");
  else if (tests.length === 0)
    say(
      `No tests were found in package.json, pyproject.toml, Cargo.toml or go.mod. Name yours under gate.commands in ${PLANE_CONFIG}, or nothing will be run.`,
    );
  else {
    saySection(
      "Found these tests. A change to code must pass those of the packages that it affects",
      tests,
      MOST_SHOWN,
    );
    say(`To run other commands instead, list them under gate.commands in ${PLANE_CONFIG}.`);
  }
}

export default async function run({
  directory,
  options: { dryRun = false, update = false },
}: Invocation<{ dryRun?: boolean; update?: boolean }>): Promise<Outcome> {
  const project = update ? openPlane(directory) : openProject(directory);
  const plan = await planInit(project, update);
  if (!dryRun) applyPlan(project.folder, plan);
  const tests = await findTests(project);
  const next = dryRun
    ? "Nothing was written. Run it again without --dry-run."
    : update
      ? "ai sync"
      : `ai sync. Commit, then: ai task new "TITLE" --target PATTERN${tests.length > 0 ? "" : " --command COMMAND"}`;
  return {
    data: { dryRun, steps: stepData(plan.steps), tests, next },
    print() {
      printSteps(plan.steps);
      printTests(tests, project.config.policy);
      sayNext(next);
    },
  };
}
