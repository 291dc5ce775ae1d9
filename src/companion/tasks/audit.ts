// `ai audit verify`: each log's chain, held against every version of it in the history of HEAD.

import { chainFault } from "../../gate/checks/log.js";
import { literally, readHistories } from "../../gate/facts/histories.js";
import type { Task } from "../../model/task.js";
import { TASKS_FOLDER } from "../../model/task-folder.js";
import { listSome } from "../../model/wording.js";
import { openBlobs } from "../../repo/blobs.js";
import { openCheckout } from "../../repo/checkout.js";
import { committedVersions } from "../../repo/trees.js";
import { lostReceipts } from "../../validate/history-checks.js";
import type { Plane } from "../open.js";

export interface Audit {
  readonly task: string;
  readonly events: number;
  readonly fault?: string;
}

export async function auditTasks({ folder: root }: Plane, tasks: readonly Task[]): Promise<Audit[]> {
  const [only, other] = tasks;
  const folder = only && !other ? literally(only.id) : "*";
  const selection = ["HEAD", "--", `:(glob)${TASKS_FOLDER}/**/${folder}/events.jsonl`];
  const since = await committedVersions(await openCheckout(root, ""), root, selection, { patterns: true });
  const blobs = openBlobs(root);
  const histories = await readHistories(blobs, tasks, { base: [], target: [], policy: [], since }).finally(blobs.close);
  return histories.map((history) => {
    const lost = lostReceipts(history.task, history.committedReceipts);
    const fault =
      chainFault(history.task.log, history.committedLogs) ??
      (lost.length > 0 ? `A logged receipt has been changed or removed: ${listSome(lost)}.` : undefined);
    return { task: history.task.id, events: history.task.log.events.length, fault };
  });
}
