import { adopt } from "../../companion/documents/adopt.js";
import { openPlane } from "../../companion/open.js";
import { BASELINE_FILE } from "../../model/paths.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

export default async function run({ directory, options }: Invocation<{ writeBaseline?: boolean }>): Promise<Outcome> {
  const write = options.writeBaseline ?? false;
  const documents = await adopt(write ? openPlane(directory) : openProject(directory), write);
  const amount = count(documents.length, "untyped document");
  return {
    data: {
      documents: documents.map(({ path, status }) => ({ path, standing: status })),
      baseline: write ? BASELINE_FILE : undefined,
    },
    print() {
      for (const { path, status } of documents) say(paint("dim", status.padEnd(9)), path);
      if (write)
        say(`Froze ${amount} in ${BASELINE_FILE}. One that changes, or is new beside them, needs the envelope.`);
      else
        say(
          `${amount}.`,
          documents.some(({ status }) => status !== "frozen") &&
            " `ai adopt --write-baseline` freezes them as they are.",
        );
    },
  };
}
