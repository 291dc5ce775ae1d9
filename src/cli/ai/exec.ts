import { openPlane } from "../../companion/open.js";
import { execInTask } from "../../companion/run/verify.js";
import { EXIT } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";
import { liveOutput, printRun } from "./run-output.js";

export default async function run({
  directory,
  args: [task = "", ...argv],
  options,
}: Invocation<{ base?: string; label?: string }>): Promise<Outcome> {
  const judged = await execInTask(
    openPlane(directory, options.base),
    task,
    argv,
    liveOutput(options.json),
    options.label,
  );
  const { data, print } = changed(judged, "Recorded as an extra run, which replaces no required one.", {
    run: judged.run,
  });
  return {
    exit: judged.run.commands[0]?.exit === 0 ? EXIT.success : EXIT.refused,
    data,
    print() {
      printRun(judged.run);
      print();
    },
  };
}
