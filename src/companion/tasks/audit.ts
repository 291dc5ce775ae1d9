// `ai audit verify`: checks each log's chain, and compares the log with every version of it in the history of HEAD.

import { chainFault } from "../../gate/checks/log.js";
import { literally, readHistories } from "../../gate/facts/histories.js";
import type { Task } from "../../model/task.js";
import { LOG_FILE, TASKS_FOLDER } from "../../model/task-folder.js";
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
  const only = tasks.length === 1 ? tasks[0] : undefined;
  const folder = only ? literally(only.id) : "*";
  const selection = ["HEAD", "--", `:(glob)${TASKS_FOLDER}/**/${folder}/${LOG_FILE}`];
  const since = await committedVersions(await openCheckout(root, ""), root, selection, { patterns: true });
  const blobs = openBlobs(root);
  const histories = await readHistories(blobs, tasks, { base: [], target: [], policy: [], since }).finally(blobs.close);
  return histories.map(({ task, committedLogs, committedReceipts }) => {
    const lost = lostReceipts(task, committedReceipts);
    let fault = chainFault(task.log, committedLogs);
    if (lost.length > 0) fault ??= `A logged receipt has been changed or removed: ${listSome(lost)}.`;
    return { task: task.id, events: task.log.events.length, fault };
  });
}
