// Keeps the target's own results, which are the same for every run against the same tree.
import * as z from "zod/mini";
import { testResultSchema } from "../../model/test-results.js";
import { packageVersion } from "../../repo/package-files.js";
import { keptFile } from "./kept-file.js";
import { allPassed, type Trial, trialOf } from "./trial.js";

const schema = z.array(
  z.object({ command: z.string(), passed: z.literal(true), results: z.optional(z.array(testResultSchema)) }),
);

/** `what` is all that the results depend on. Only a passing run is kept, since a failure would excuse a broken test. */
export async function withKeptBaseline(root: string, what: unknown, run: () => Promise<Trial>): Promise<Trial> {
  const file = keptFile(root, "target-results.json", schema, [packageVersion(), process.version, what]);
  const kept = file.read();
  if (kept) return trialOf(kept);
  const trial = await run();
  if (allPassed(trial))
    file.write(trial.commands.map(({ command, passed, results }) => ({ command, passed, results })));
  return trial;
}
