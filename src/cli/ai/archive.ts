import { openPlane } from "../../companion/open.js";
import { archiveTasks } from "../../companion/tasks/archive.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { sayNext } from "./next-step.js";

export default async function run({
  directory,
  args: [feature = ""],
  options: { dryRun = false },
}: Invocation<{ dryRun?: boolean }>): Promise<Outcome> {
  const result = await archiveTasks(openPlane(directory), feature, dryRun);
  const next = dryRun
    ? "Nothing was moved. Run it again without --dry-run."
    : "Commit the move; that is a person's step, and needs no task.";
  return {
    data: { dryRun, ...result, next },
    print() {
      for (const id of result.archived) say(`${dryRun ? "Would move" : "Moved"} ${id} to ${result.batch}/`);
      for (const id of result.left) say(`Left ${id}, which is not done.`);
      sayNext(next);
    },
  };
}
