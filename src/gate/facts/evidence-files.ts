// The hashes of the files that tasks' evidence names.
import type { Model } from "../../model/model.js";
import type { Task } from "../../model/task.js";
import { allEvidencePaths, hashEvidence, listedReader } from "../../project/linked-files.js";
import type { Workspace } from "./workspace.js";

export async function readEvidenceFiles(
  { root, listAmong }: Workspace,
  tasks: readonly Task[],
): Promise<Model["evidenceFiles"]> {
  const listed = await listAmong(tasks.flatMap(allEvidencePaths));
  return hashEvidence(root, tasks, listedReader(root, listed));
}
