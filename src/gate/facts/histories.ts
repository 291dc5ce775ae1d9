// What git holds of tasks, by their ids, whichever state folder each commit had them in.

import { blobOf, type Version } from "../../model/change.js";
import { groupBy, lazy } from "../../model/collections.js";
import { childPath, isMarkdown, type RepoPath } from "../../model/paths.js";
import type { Task } from "../../model/task.js";
import {
  CONTRACT_FILE,
  isReceiptFile,
  isTaskSource,
  LOG_FILE,
  locateTaskFile,
  TASKS_FOLDER,
} from "../../model/task-folder.js";
import { parseLog } from "../../parse/log.js";
import { DRAFT_MARK, parseReceipt } from "../../parse/receipt.js";
import { decode, sha256 } from "../../parse/source.js";
import { parseTaskRecords } from "../../parse/task-records.js";
import type { Blobs } from "../../repo/blobs.js";
import { applyDepartures, readStaged } from "../../repo/trees.js";
import type { TaskHistory } from "../case/facts.js";
import type { GitRepository } from "./workspace.js";

type Versions = Iterable<readonly [RepoPath, Version]>;

export interface Commits {
  readonly base: Versions;
  readonly target: Versions;
  /** Where the policy, and so the contract, comes from. */
  readonly policy: Versions;
  /** Every version committed after the base. */
  readonly since: Versions;
}

const isKept = (file: string): boolean => isTaskSource(file) && !isMarkdown(file);

function recordsOf(versions: Versions, ids: ReadonlySet<string>) {
  const records = [];
  for (const [path, version] of versions) {
    const located = path.startsWith(TASKS_FOLDER) ? locateTaskFile(path) : undefined;
    if (located && ids.has(located.id) && isKept(located.file)) records.push({ ...located, blob: blobOf(version) });
  }
  return groupBy(records, ({ id }) => id);
}

const MOST_NAMED_TASKS = 8;

/** A task's id as a git pattern. */
export const literally = (id: string): string => id.replace(/[*?[\\]/g, "\\$&");

/** These tasks' files in each of the commits. It may hold other tasks' files too. */
export async function taskFilesAt(
  { checkout, departuresAt }: GitRepository,
  ids: readonly string[],
  commits: readonly string[],
): Promise<Map<RepoPath, Version>[]> {
  const patterns =
    ids.length > MOST_NAMED_TASKS ? [TASKS_FOLDER] : ids.map((id) => `${TASKS_FOLDER}/*/${literally(id)}/*`);
  const [staged, ...departures] = await Promise.all([
    ids.length > 0 ? readStaged(checkout, checkout.folder, patterns) : [],
    ...commits.map(departuresAt),
  ]);
  return departures.map((each) => applyDepartures(staged, each, (path) => path.startsWith(TASKS_FOLDER)));
}

export async function readHistories(blobs: Blobs, tasks: readonly Task[], commits: Commits): Promise<TaskHistory[]> {
  const ids = new Set(tasks.map(({ id }) => id));
  const grouped = new Map(
    [...new Set(Object.values(commits))].map((versions: Versions) => [versions, recordsOf(versions, ids)]),
  );
  const names = [...grouped.values()].flatMap((byId) => [...byId.values()].flat().map(({ blob }) => blob));
  const objects = await blobs.read(names);

  return tasks.map((task) => {
    const at = (where: keyof Commits) =>
      (grouped.get(commits[where])?.get(task.id) ?? []).map((record) => {
        const bytes = objects.get(record.blob);
        return {
          ...record,
          source: decode({
            path: childPath(record.path, record.file),
            bytes: bytes instanceof Buffer ? bytes : Buffer.alloc(0),
          }),
        };
      });
    const [base, target, policy, since] = [at("base"), at("target"), at("policy"), at("since")];
    const logsIn = (records: typeof base) =>
      records.filter(({ file }) => file === LOG_FILE).map(({ source }) => parseLog(source.text, task.id));
    const receiptsIn = (records: typeof base) =>
      records.filter(({ file, source }) => isReceiptFile(file) && !source.text.includes(DRAFT_MARK));
    // A draft, or a slip in a hand-written receipt, may be mended even after a commit: neither ever counted.
    const counted = receiptsIn(since).filter(
      ({ source }) =>
        task.receipts.some(({ hash }) => hash === sha256(source.text)) ||
        parseReceipt(source, task.id).receipt.validity === "valid",
    );
    const [baseLog = { events: [] }] = logsIn(base);
    const [folder] = base;
    const sources = new Map(base.map(({ file, source }) => [file, source]));
    return {
      task,
      atBase: folder && lazy(() => parseTaskRecords(folder, sources)),
      baseContract: sources.get(CONTRACT_FILE)?.text,
      targetContract: policy.find(({ file }) => file === CONTRACT_FILE)?.source.text,
      targetState: target[0]?.state,
      targetLog: logsIn(target)[0] ?? { events: [] },
      baseLog,
      committedLogs: [baseLog, ...logsIn(since)],
      committedReceipts: [...receiptsIn(base), ...counted].map(({ file, source }) => ({
        file,
        hash: sha256(source.text),
      })),
    };
  });
}
