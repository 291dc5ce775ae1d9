import { openPlane } from "../../companion/open.js";
import { finishTask } from "../../companion/tasks/finish.js";
import { verdictAsJson } from "../../gate/verdict-json.js";
import { EXIT } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";
import { printVerdict } from "./print-verdict.js";

export default async function run({
  directory,
  args: [task = ""],
  options,
}: Invocation<{ base?: string }>): Promise<Outcome> {
  const judged = await finishTask(openPlane(directory, options.base), task);
  const { verdict, result: moved } = judged;
  const { data, print } = changed(
    judged,
    moved ? `Moved ${verdict.task} to done/.` : `The gate refused: ${verdict.task} stays where it is.`,
    { verdict: verdictAsJson(verdict) },
  );
  return {
    exit: moved ? EXIT.success : EXIT.refused,
    data,
    print() {
      printVerdict(verdict);
      print();
    },
  };
}
