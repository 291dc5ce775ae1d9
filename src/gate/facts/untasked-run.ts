// A branch with no task has no log. `ai merge --run` leaves its run in the checkout, for the report to read.
import * as z from "zod/mini";
import { type Run, runSchema } from "../../model/events.js";
import { childPath, LOCAL_FOLDER } from "../../model/paths.js";
import { readLocalJson } from "../../project/local-json.js";

export const UNTASKED_RUN_FILE = childPath(LOCAL_FOLDER, "branch-run.json");
export const UNTASKED_RUN_VERSION = 1;

export function readUntaskedRun(root: string): Run | undefined {
  const schema = z.extend(runSchema, { schema_version: z.literal(UNTASKED_RUN_VERSION) });
  return readLocalJson(root, UNTASKED_RUN_FILE, schema);
}
