// Keeps the target's own results, which are the same for every run against the same tree.

import * as z from "zod/mini";
import { attempt } from "../../model/attempt.js";
import { childPath, LOCAL_FOLDER } from "../../model/paths.js";
import { testResultSchema } from "../../model/test-results.js";
import { sha256 } from "../../parse/source.js";
import { readRegularFile } from "../../repo/files.js";
import { packageVersion } from "../../repo/package-files.js";
import { writeFile } from "../disk/write.js";
import { type Trial, trialOf } from "./trial.js";

const FILE = childPath(LOCAL_FOLDER, "target-results.json");

const cacheSchema = z.object({
  key: z.string(),
  commands: z.array(
    z.object({ command: z.string(), passed: z.literal(true), results: z.optional(z.array(testResultSchema)) }),
  ),
});

/** `what` is all that the results depend on. Only a passing run is kept, since a failure would excuse a broken test. */
export async function withKeptBaseline(root: string, what: unknown, run: () => Promise<Trial>): Promise<Trial> {
  const key = sha256(JSON.stringify([packageVersion(), process.version, what]));
  const kept = attempt(() => z.parse(cacheSchema, JSON.parse(String(readRegularFile(root, FILE)))));
  if (kept?.key === key) return trialOf(kept.commands);
  const trial = await run();
  const commands = trial.commands.map(({ command, passed, results }) => ({ command, passed, results }));
  if (commands.every(({ passed }) => passed)) writeFile(root, FILE, JSON.stringify({ key, commands }));
  return trial;
}
