// `ai evidence add` and `ai evidence remove`.
import { resolve } from "node:path";
import { openPlane } from "../../../companion/open.js";
import { addEvidence, type EvidenceOptions, removeEvidence } from "../../../companion/tasks/evidence.js";
import { shellWord } from "../../../model/wording.js";
import type { HasFlagsFor, Outcome } from "../../command.js";
import { sentences, taskOutcome } from "../next-step.js";
import type { Call } from "./commands.js";

export async function runEvidenceAdd({ directory, args, options }: Call<"evidence add">): Promise<Outcome> {
  const [task, file] = args;
  const details = options satisfies HasFlagsFor<EvidenceOptions>;
  const judged = await addEvidence(openPlane(directory, options.base), task, resolve(directory, file), details);
  const { id, path, byReference, originalIgnored } = judged.result;
  const howItIsKept = byReference
    ? `It refers to ${path}, which must stay as it is until the task is done. For a scratch file, add it again with --id ${shellWord(id)} --copy.`
    : `Its copy is ${path}.`;
  const warning =
    originalIgnored &&
    `Git ignores ${file}, but the copy will be committed and may be shown in reports. If it is private, run \`ai evidence remove ${judged.task.id} ${shellWord(id)} --reason TEXT\`.`;
  return taskOutcome(judged, {
    message: sentences(`Added the evidence "${id}" to ${judged.task.id}.`, howItIsKept, warning),
    data: { evidence: id, file: path, byReference, originalIgnored },
  });
}

export async function runEvidenceRemove({ directory, args, options }: Call<"evidence remove">): Promise<Outcome> {
  const [task, id] = args;
  const judged = await removeEvidence(openPlane(directory, options.base), task, id, options.reason);
  const message = `Removed the evidence "${id}" from ${judged.task.id}.`;
  return taskOutcome(judged, { message, data: { evidence: id } });
}
