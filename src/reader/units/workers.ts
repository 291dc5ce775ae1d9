// Spreads batches over the cores. The main thread takes its share, so two cores need only one worker.
import { availableParallelism } from "node:os";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { statSource } from "../../repo/files.js";
import { packagePath } from "../../repo/package-files.js";
import { type Batch, parseBatch, type UnitResult } from "./parse-batch.js";

/** A worker pays for its own start only with about this much to parse. Each file counts for more than its size. */
const BYTES_PER_WORKER = 500_000;
const BYTES_PER_FILE = 1500;
const MOST_WORKERS = 7;

/** Every thread has all the batches, and claims each in shared memory. So none ever waits for another to hand it work. */
interface Shared {
  readonly batches: readonly Batch[];
  readonly claims: Int32Array;
}

const FREE = 0;
const CLAIMED = 1;

/** Whether this thread is the first to claim the batch. */
const claim = ({ claims }: Shared, at: number): boolean => Atomics.exchange(claims, at, CLAIMED) === FREE;

function workersAskedFor(): number | undefined {
  const value = process.env.CASEFILE_WORKERS ?? "";
  return /^\d+$/.test(value) ? Number(value) : undefined;
}

export function wantsThread(wouldPay: boolean): boolean {
  const asked = workersAskedFor();
  if (asked !== undefined) return asked > 0;
  return wouldPay && availableParallelism() > 1;
}

/** Only the units that the cache lacks count: the others are likely only to be hashed. */
function workerCount(batches: readonly Batch[]): number {
  const uncached = batches.flatMap(({ root, jobs }) =>
    jobs.flatMap(({ unit, cachedHash }) => (cachedHash ? [] : { root, unit })),
  );
  const asked = workersAskedFor();
  if (asked !== undefined) return Math.min(asked, uncached.length);
  const most = Math.min(availableParallelism() - 1, MOST_WORKERS, batches.length - 1);
  let bytes = 0;
  for (const { root, unit } of uncached) {
    if (bytes >= most * BYTES_PER_WORKER) break;
    for (const path of unit.files) bytes += BYTES_PER_FILE + (statSource(root, path)?.size ?? 0);
  }
  return Math.min(most, Math.floor(bytes / BYTES_PER_WORKER));
}

async function parseOnWorker(shared: Shared): Promise<void> {
  const lastFirst = [...shared.batches.entries()].reverse();
  for (const [at, batch] of lastFirst) if (claim(shared, at)) parentPort?.postMessage(await parseBatch(batch));
}

/** What a worker runs. Once its batches, if any, are done, it waits to be the build's helper. */
export async function work(): Promise<void> {
  if (workerData) await parseOnWorker(workerData);
  const { answerJobs } = await import("../site/helper.js");
  answerJobs();
}

export interface Thread {
  readonly worker: Worker;
  /** Rejects once the worker has failed or ended, and so will answer no more. */
  readonly lost: Promise<never>;
}

export function startThread(shared?: Shared): Thread {
  const worker = new Worker(packagePath("dist/worker.cjs"), { workerData: shared, argv: process.argv.slice(2) });
  const lost = new Promise<never>((_, reject) => {
    worker.on("error", reject).on("exit", () => reject(new Error("A worker thread ended before its work was done.")));
  });
  // It matters only to those who still wait for an answer.
  lost.catch(() => undefined);
  return { worker, lost };
}

async function parseOnMainThread(shared: Shared, receive: (results: UnitResult[]) => void): Promise<void> {
  for (const [at, batch] of shared.batches.entries()) {
    if (!claim(shared, at)) continue;
    receive(await parseBatch(batch));
    // Lets the workers' results in.
    await yieldToEvents();
  }
}

/**
 * Each thread warms up only the code that it runs. So the main thread starts at the tasks, whose many small objects
 * are dear to pass between threads, and the workers start from the other end, at the documents.
 */
function tasksFirst(batches: readonly Batch[]): Batch[] {
  const isTasks = ({ jobs }: Batch): boolean => jobs[0]?.unit.task !== undefined;
  return [...batches.filter(isTasks), ...batches.filter((batch) => !isTasks(batch))];
}

/** Gets a thread that has nothing left to parse, and must end it. Its code is warm, which a new one's is not. */
export type KeepThread = (thread: Thread) => void;

/** `receive` is called once for each batch, in no fixed order. */
export async function parseBatches(
  batches: readonly Batch[],
  receive: (results: UnitResult[]) => void,
  keepThread?: KeepThread,
): Promise<void> {
  if (batches.length === 0) return;
  const claims = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT * batches.length));
  const shared = { batches: tasksFirst(batches), claims };
  const threads = Array.from({ length: workerCount(batches) }, () => startThread(shared));

  let left = batches.length;
  try {
    await new Promise<void>((resolve, reject) => {
      function take(results: UnitResult[]): void {
        receive(results);
        left--;
        if (left === 0) resolve();
      }
      for (const { worker, lost } of threads) {
        worker.on("message", take);
        lost.catch(reject);
      }
      parseOnMainThread(shared, take).catch(reject);
    });
    const kept = keepThread && threads.pop();
    kept?.worker.removeAllListeners("message");
    if (kept) keepThread(kept);
  } finally {
    // After a failure, no thread starts another batch.
    claims.fill(CLAIMED);
    for (const { worker } of threads) worker.terminate();
  }
}
