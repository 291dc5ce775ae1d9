import { openPlane } from "../../companion/open.js";
import { learn } from "../../companion/tasks/learn.js";
import { LESSONS_FILE } from "../../gate/bookkeeping.js";
import { count } from "../../model/wording.js";
import type { Invocation, Outcome } from "../command.js";
import { say } from "../terminal.js";
import { sayNext } from "./next-step.js";

export default async function run({ directory, args: [typed = ""] }: Invocation<object>): Promise<Outcome> {
  const { task, added, known } = await learn(openPlane(directory), typed);
  const next = `ai merge ${task}`;
  return {
    data: { task, added, known, file: LESSONS_FILE, next },
    print() {
      if (added > 0) say(`Added the knowledge of ${count(added, "receipt")} to ${LESSONS_FILE}.`);
      else
        say(
          known > 0
            ? `${LESSONS_FILE} already has it all.`
            : `No receipt of ${task} holds knowledge. \`ai submit\` and \`ai qa\` take --knowledge.`,
        );
      sayNext(next);
    },
  };
}
