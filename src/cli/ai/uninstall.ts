import { existsSync } from "node:fs";
import { join } from "node:path";
import { writes } from "../../adapters/reconcile.js";
import { planUninstall, uninstall } from "../../companion/setup/uninstall.js";
import { ADAPTER_MANIFEST, PLANE } from "../../model/paths.js";
import { count } from "../../model/wording.js";
import { findRoot } from "../../repo/root.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { printSteps, stepData } from "./print-steps.js";

export default function run({
  directory,
  options: { dryRun = false, includeGenerated = false },
}: Invocation<{ dryRun?: boolean; includeGenerated?: boolean }>): Outcome {
  // It needs no valid configuration.
  const { folder: root } = findRoot(directory);
  const plans = planUninstall(root, includeGenerated);
  if (!dryRun) uninstall(root, plans);
  const steps = plans.flatMap((plan) => plan.steps);
  return {
    data: { dryRun, steps: stepData(steps) },
    print() {
      printSteps(steps);
      say(`${dryRun ? "Would take" : "Took"} back ${count(steps.filter(writes).length, "file")}.`);
      if (!includeGenerated && existsSync(join(root, ADAPTER_MANIFEST)))
        say("The tools' generated files stay. --include-generated takes those too.");
      else if (!dryRun && existsSync(join(root, PLANE))) say("What is left in .ai/ is yours.");
    },
  };
}
