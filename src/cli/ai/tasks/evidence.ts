// `ai evidence add` and `ai evidence remove`.

import { resolve } from "node:path";
import { openPlane } from "../../../companion/open.js";
import { addEvidence, type EvidenceOptions, removeEvidence } from "../../../companion/tasks/evidence.js";
import { addTestEvidence } from "../../../companion/tasks/test-evidence.js";
import { Failure } from "../../../model/failure.js";
import type { NamedResult } from "../../../model/proof.js";
import { shellWord } from "../../../model/wording.js";
import type { HasFlagsFor, Outcome } from "../../command.js";
import { sentences, taskOutcome } from "../next-step.js";
import type { Call } from "./commands.js";

type AddCall = Call<"evidence add">;

const RESULT_WORDS: Readonly<Record<NamedResult, string>> = {
  proven: "It fails without the change, and passes with it.",
  "proven-by-loading": "It does not load without the change, and passes with it.",
  passing: "It passes, and passes without the change too.",
  "not-shown": "It passes.",
  failed: "It failed in the last run.",
  skipped: "It was skipped in the last run.",
  missing: "The last run had no test of that name.",
};

async function addTest({ directory, args: [task, file], options }: AddCall, name: string): Promise<Outcome> {
  const { alt, kind, copy, command } = options;
  if ([file, alt, kind, copy, command].some(Boolean))
    throw new Failure("usage", "--test takes no file, and none of --alt, --kind, --copy and --command.");
  const judged = await addTestEvidence(openPlane(directory, options.base), task, name, options);
  const { id, result, guess } = judged.result;
  return taskOutcome(judged, {
    message: sentences(
      `Added the evidence "${id}" to ${judged.task.id}.`,
      result && RESULT_WORDS[result],
      guess && `Did you mean "${guess}"?`,
    ),
    data: { evidence: id, test: name, result },
  });
}

export async function runEvidenceAdd(call: AddCall): Promise<Outcome> {
  const { directory, args, options } = call;
  const [task, file] = args;
  if (options.test !== undefined) return addTest(call, options.test);
  if (file === undefined) throw new Failure("usage", "Name a file, or a test with --test NAME.");
  if (options.claim === undefined) throw new Failure("usage", "A file needs --claim.", "Say what the file shows.");
  const details = { ...(options satisfies HasFlagsFor<Partial<EvidenceOptions>>), claim: options.claim };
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
