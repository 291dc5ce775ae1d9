// What git holds of tasks, by their ids, whichever state folder each commit had them in.

import { blobOf, type Version } from "../../model/change.js";
import type { Log } from "../../model/log.js";
import { childPath, isMarkdown, type RepoPath } from "../../model/paths.js";
import { groupBy, lazy, unique } from "../../model/plain-data.js";
import type { Receipt } from "../../model/records.js";
import type { Source } from "../../model/source.js";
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
import { parseReceipt } from "../../parse/receipt.js";
import { decode } from "../../parse/source.js";
import { parseTaskRecords } from "../../parse/task-records.js";
import type { BlobContents, Blobs } from "../../repo/blobs.js";
import { lastStep } from "../../repo/steps.js";
import { applyDepartures, readStaged } from "../../repo/trees.js";
import type { TaskHistory } from "../case/facts.js";
import { type LogVersions, recogniseLogs } from "./log-versions.js";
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

/** One record of a task, as a commit has it. */
type CommittedRecord = NonNullable<ReturnType<typeof locateTaskFile>> & { readonly blob: string };
type Records = Readonly<Record<keyof Commits, readonly CommittedRecord[]>>;

const isKept = (file: string): boolean => isTaskSource(file) && !isMarkdown(file);
const isLog = ({ file }: CommittedRecord): boolean => file === LOG_FILE;
const isReceipt = ({ file }: CommittedRecord): boolean => isReceiptFile(file);
const isContract = ({ file }: CommittedRecord): boolean => file === CONTRACT_FILE;

function recordsById(versions: Versions, ids: ReadonlySet<string>): Map<string, CommittedRecord[]> {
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

/** The newest commit of the target's own line, up to `tip`, that changed a task's records. */
export function lastStepOfTask({ checkout }: GitRepository, tip: string, id: string): Promise<string | undefined> {
  return lastStep(checkout, tip, `${TASKS_FOLDER}/*/${literally(id)}/*`);
}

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

const NO_LOG: Log = { events: [] };

const logBlobs = (records: readonly CommittedRecord[]): string[] =>
  unique(records.filter(isLog).map(({ blob }) => blob));

/** The blobs whose content `historyOf` uses. */
function blobsToRead({ base, target, policy, since }: Records, known: LogVersions | undefined): string[] {
  const unknownLogs = logBlobs([...target, ...since]).filter((blob) => !known?.has(blob));
  const others = [...base, ...policy.filter(isContract), ...since.filter(isReceipt)];
  return [...unknownLogs, ...others.map(({ blob }) => blob)];
}

/** `objects` holds the blobs to read. `known` has the logs that needed no reading. */
function historyOf(task: Task, records: Records, objects: BlobContents, known: LogVersions | undefined): TaskHistory {
  const { base, target, policy, since } = records;
  function sourceOf({ path, file, blob }: CommittedRecord): Source {
    const found = objects.get(blob);
    return decode({ path: childPath(path, file), bytes: found instanceof Buffer ? found : Buffer.alloc(0) });
  }
  const logs = new Map(known);
  function logOf(record: CommittedRecord | undefined): Log {
    if (!record) return NO_LOG;
    const log = logs.get(record.blob) ?? parseLog(sourceOf(record).text, task.id);
    logs.set(record.blob, log);
    return log;
  }
  const receiptsIn = (some: readonly CommittedRecord[]): Receipt[] =>
    some
      .filter(isReceipt)
      .map((record) => parseReceipt(sourceOf(record), task.id).receipt)
      .filter(({ validity }) => validity !== "draft");
  // A draft, or a slip in a hand-written receipt, may be fixed even after a commit: neither ever counted.
  const everCounted = ({ validity }: Receipt): boolean => validity === "valid";
  const receipts = [...receiptsIn(base), ...receiptsIn(since).filter(everCounted)];
  const baseLog = logOf(base.find(isLog));
  const [folder] = base;
  const sources = new Map(base.map((record) => [record.file, sourceOf(record)]));
  const targetContract = policy.find(isContract);
  return {
    task,
    atBase: folder && lazy(() => parseTaskRecords(folder, sources)),
    baseContract: sources.get(CONTRACT_FILE)?.text,
    targetContract: targetContract && sourceOf(targetContract).text,
    targetState: target[0]?.state,
    targetLog: logOf(target.find(isLog)),
    baseLog,
    committedLogs: [baseLog, ...since.filter(isLog).map(logOf)],
    committedReceipts: receipts.map(({ file, dataHash }) => ({ file, hash: dataHash })),
  };
}

export async function readHistories(blobs: Blobs, tasks: readonly Task[], commits: Commits): Promise<TaskHistory[]> {
  const ids = new Set(tasks.map(({ id }) => id));
  const base = recordsById(commits.base, ids);
  const target = recordsById(commits.target, ids);
  const policy = recordsById(commits.policy, ids);
  const since = recordsById(commits.since, ids);
  const recordsOf = (id: string): Records => ({
    base: base.get(id) ?? [],
    target: target.get(id) ?? [],
    policy: policy.get(id) ?? [],
    since: since.get(id) ?? [],
  });
  const known = await recogniseLogs(blobs, new Map([...since].map(([id, records]) => [id, logBlobs(records)])));
  const objects = await blobs.read([...ids].flatMap((id) => blobsToRead(recordsOf(id), known.get(id))));
  return tasks.map((task) => historyOf(task, recordsOf(task.id), objects, known.get(task.id)));
}

/** Stands for a task whose folder is not in the work tree. */
export const absentTask = (id: string): Task => parseTaskRecords({ id, state: "queue", path: TASKS_FOLDER }, new Map());

/** Those of these tasks that a commit has, as it has them. */
export async function tasksAt(
  repository: GitRepository,
  ids: readonly string[],
  commit: string,
): Promise<Map<string, Task>> {
  const [base = []] = await taskFilesAt(repository, ids, [commit]);
  const histories = await readHistories(repository.blobs, ids.map(absentTask), {
    base,
    target: [],
    policy: [],
    since: [],
  });
  return new Map(histories.flatMap(({ task, atBase }) => (atBase ? [[task.id, atBase()]] : [])));
}
