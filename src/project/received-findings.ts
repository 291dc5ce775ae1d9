// The findings that other tasks have transferred to one task, read without loading the repository.
import { childPath } from "../model/paths.js";
import { CLOSEOUT_FILE } from "../model/task-folder.js";
import { oneLine } from "../model/wording.js";
import { readRegularFile } from "../repo/files.js";
import { listTaskFolders } from "../repo/task-folders.js";
import { receiverOf, trackFindings } from "../validate/findings.js";
import { readTask } from "./task-sources.js";

export interface ReceivedFinding {
  /** The task that gave it away. */
  readonly from: string;
  readonly id: string;
  readonly summary: string;
}

export function receivedFindings(root: string, taskId: string): ReceivedFinding[] {
  const givers = listTaskFolders(root).filter(({ path }) => {
    const closeout = readRegularFile(root, childPath(path, CLOSEOUT_FILE));
    return closeout?.includes("target_task") && closeout.includes(taskId);
  });
  return givers.flatMap((giver) =>
    trackFindings(readTask(root, giver))
      .filter((finding) => receiverOf(finding) === taskId)
      .map(({ id, summary }) => ({ from: giver.id, id, summary })),
  );
}

export const describeReceived = ({ from, id, summary }: ReceivedFinding): string =>
  `${id} of ${from}: ${oneLine(summary)}`;
