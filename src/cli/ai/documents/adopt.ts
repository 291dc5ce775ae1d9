// `ai adopt`, which is also `ai docs adopt`.
import { adopt } from "../../../companion/documents/adopt.js";
import { openPlane } from "../../../companion/open.js";
import { BASELINE_FILE } from "../../../model/paths.js";
import { count } from "../../../model/wording.js";
import { openProject } from "../../../project/project.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

export async function runAdopt({ directory, options: { writeBaseline } }: Call<"adopt">): Promise<Outcome> {
  // The baseline is kept in the plane. Listing needs none.
  const project = writeBaseline ? openPlane(directory) : openProject(directory);
  const documents = await adopt(project, writeBaseline);
  const amount = count(documents.length, "untyped document");
  return {
    data: {
      documents: documents.map(({ path, status }) => ({ path, standing: status })),
      baseline: writeBaseline ? BASELINE_FILE : undefined,
    },
    print() {
      for (const { path, status } of documents) say(paint("dim", status.padEnd(9)), path);
      if (writeBaseline)
        say(
          `Froze ${amount} in ${BASELINE_FILE}.`,
          " One that changes, or is new beside them, needs the frontmatter of a product document: id, type, status and the rest.",
        );
      else if (documents.every(({ status }) => status === "frozen")) say(`${amount}.`);
      else say(`${amount}. \`ai adopt --write-baseline\` freezes them as they are.`);
    },
  };
}
