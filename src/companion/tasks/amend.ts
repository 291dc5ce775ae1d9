// `ai task amend`: logs the contract as it now stands, after any changes that the flags ask for.

import type { Judged } from "../../gate/ask.js";
import { termsOf } from "../../gate/case/terms.js";
import { Failure } from "../../model/failure.js";
import { TRANSITIONS } from "../../model/log.js";
import { childPath } from "../../model/paths.js";
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { parseContract } from "../../parse/contract.js";
import { decode } from "../../parse/source.js";
import { readRegularFile } from "../../repo/files.js";
import { changeTask } from "../access.js";
import { writeFile } from "../disk/write.js";
import { editYaml } from "../disk/yaml-edit.js";
import type { Plane } from "../open.js";
import { listTerms, type TermOptions } from "./create.js";
import { record, requireChecks, requirePhase } from "./record.js";
import { requireKnownSensors, requireScopeApart } from "./start-checks.js";

export function amendTask(plane: Plane, typed: string, reason: string, options: TermOptions): Promise<Judged> {
  return changeTask(plane, typed, async (judged) => {
    const { task, facts } = judged;
    if (task.state === "queue")
      throw new Failure(
        "refused",
        `${task.id} has not started, so its contract is not pinned yet.`,
        `Edit ${task.path}/${CONTRACT_FILE}.`,
      );
    requirePhase(task, TRANSITIONS.amended.from);
    requireChecks(judged, "log", "receipts");
    if (task.diagnostics.some(({ code }) => code === "contract-invalid")) requireChecks(judged, "contract");

    const path = childPath(task.path, CONTRACT_FILE);
    const original = readRegularFile(plane.folder, path)?.toString() ?? "";
    const { dependsOn, targets, forbidden, acceptance, commands } = task.contract;
    const present: Record<string, readonly string[]> = {
      depends_on: dependsOn,
      target_files: targets,
      forbidden_files: forbidden,
      acceptance_tests: acceptance,
      commands,
    };
    const additions = Object.entries(listTerms(plane, options)).map(
      ([key, items]) => [key, items.filter((item) => !present[key]?.includes(item))] as const,
    );
    const edited = [...additions, ["risk", options.risk ?? ""] as const].reduce(
      (text, [key, change]) => (change.length > 0 ? editYaml(text, key, change) : text),
      original,
    );

    const source = decode({ path, bytes: Buffer.from(edited) });
    const {
      contract,
      diagnostics: [fault],
    } = parseContract(source, task.id);
    if (fault) throw new Failure("refused", fault.message, fault.fix);
    requireKnownSensors(judged, contract);
    const terms = termsOf(facts);
    if (contract.hash === terms.contract.hash && !terms.overtaken)
      throw new Failure(
        "refused",
        "The contract has not changed.",
        `Edit ${path} first, or give a flag such as --target.`,
      );
    if (contract.targets.some((target) => !terms.contract.targets.includes(target)))
      await requireScopeApart(plane, { id: task.id, contract });
    if (edited !== original) writeFile(plane.folder, path, edited);
    record(plane.folder, judged, { type: "amended", reason, text: source.text, origin: terms.origin });
  });
}
