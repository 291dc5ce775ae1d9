// Checks that a task has its research digest, where its risk calls for one.
import { RESEARCH_FILE } from "../../model/task-folder.js";
import type { Case } from "../case/case.js";
import { fail, pass, type Result } from "../verdict.js";

export function checkResearch({ needs, researchDigest, task }: Case): Result | undefined {
  if (!needs("research_digest")) return undefined;
  if (researchDigest) return pass("checked", `${RESEARCH_FILE} is there.`);
  return fail(
    "missing",
    `There is no ${RESEARCH_FILE}, or it is not filled in.`,
    `Write ${task.path}/${RESEARCH_FILE}`,
  );
}
