import { resolve } from "node:path";
import { openPlane } from "../../companion/open.js";
import { addEvidence, type EvidenceOptions } from "../../companion/tasks/evidence.js";
import { shellWord } from "../../model/shell-word.js";
import type { Invocation, Outcome } from "../command.js";
import { changed } from "./next-step.js";

export default async function run({
  directory,
  args: [task = "", file = ""],
  options,
}: Invocation<EvidenceOptions & { base?: string }>): Promise<Outcome> {
  const judged = await addEvidence(openPlane(directory, options.base), task, resolve(directory, file), options);
  const { id, path, byReference, originalIgnored } = judged.result;
  const how = byReference
    ? `It refers to ${path}, which must stay as it is until the task is done. For a scratch file, add it again with --id ${shellWord(id)} --copy.`
    : `Its copy is ${path}.`;
  const warning = originalIgnored
    ? ` Git ignores ${file}, but the copy will be committed and may be shown in reports. If it is private, run \`ai evidence remove ${judged.task.id} ${shellWord(id)} --reason TEXT\`.`
    : "";
  return changed(judged, `Added the evidence "${id}" to ${judged.task.id}. ${how}${warning}`, {
    evidence: id,
    file: path,
    byReference,
    originalIgnored,
  });
}
