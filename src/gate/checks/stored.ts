// Checks that git will store the task's records.
import { listSome } from "../../model/wording.js";
import type { Case } from "../case/case.js";
import { fail, type Result } from "../verdict.js";

export const KEEP_RECORDS = "Add `!**/.ai/tasks/**` at the end of .gitignore.";

export function checkStored({ ignoredRecords }: Case): Result | undefined {
  if (ignoredRecords.length === 0) return undefined;
  return fail("checked", `Git ignores ${listSome(ignoredRecords)}, so no other checkout would have it.`, KEEP_RECORDS);
}
