// `ai learn` and `ai archive`, which follow a task's work.
import { openPlane } from "../../../companion/open.js";
import { archiveTasks } from "../../../companion/tasks/archive.js";
import { learn } from "../../../companion/tasks/learn.js";
import { LESSONS_FILE } from "../../../gate/bookkeeping.js";
import { count } from "../../../model/wording.js";
import type { Outcome } from "../../command.js";
import { say } from "../../terminal.js";
import { sayNext } from "../next-step.js";
import type { Call } from "./commands.js";

export async function runLearn({ directory, args: [typed] }: Call<"learn">): Promise<Outcome> {
  const { task, added, known } = await learn(openPlane(directory), typed);
  const next = `ai merge ${task}`;
  return {
    data: { task, added, known, file: LESSONS_FILE, next },
    print() {
      if (added > 0) say(`Added the knowledge of ${count(added, "receipt")} to ${LESSONS_FILE}.`);
      else if (known > 0) say(`${LESSONS_FILE} already has it all.`);
      else say(`No receipt of ${task} holds knowledge. \`ai submit\` and \`ai qa\` take --knowledge.`);
      sayNext(next);
    },
  };
}

export async function runArchive({ directory, args: [feature], options }: Call<"archive">): Promise<Outcome> {
  const { dryRun } = options;
  const result = await archiveTasks(openPlane(directory), feature, dryRun);
  const moved = dryRun ? "Would move" : "Moved";
  const next = dryRun
    ? "Nothing was moved. Run it again without --dry-run."
    : "Commit the move; that is a person's step, and needs no task.";
  return {
    data: { dryRun, ...result, next },
    print() {
      for (const id of result.archived) say(`${moved} ${id} to ${result.batch}/`);
      for (const id of result.left) say(`Left ${id}, which is not done.`);
      sayNext(next);
    },
  };
}
