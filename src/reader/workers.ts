// Spreads batches over the cores. The main thread takes its share, so two cores need only one worker.
import { availableParallelism } from "node:os";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { packagePath } from "../repo/package-files.js";
import parseBatch, { type Batch, type UnitResult } from "./parse-unit.js";

export const BATCH_SIZE = 8;
/** A worker pays for its own start only with about this many units to parse. */
const UNITS_PER_THREAD = 150;
const MOST_WORKERS = 7;

/** Every thread has all the batches, and claims each in shared memory. So none ever waits for another to hand it work. */
interface Shared {
  readonly batches: readonly Batch[];
  readonly claims: Int32Array;
}

const claim = ({ claims }: Shared, at: number): boolean => Atomics.exchange(claims, at, 1) === 0;

const askedFor = (): number | undefined =>
  /^\d+$/.test(process.env.CASEFILE_WORKERS ?? "") ? Number(process.env.CASEFILE_WORKERS) : undefined;

export const wantsThread = (wouldPay: boolean): boolean =>
  (askedFor() ?? Number(wouldPay && availableParallelism() > 1)) > 0;

function workerCount(units: number): number {
  const asked = askedFor();
  if (asked !== undefined) return Math.min(asked, units);
  return Math.max(0, Math.min(availableParallelism() - 1, Math.floor(units / UNITS_PER_THREAD) - 1, MOST_WORKERS));
}

/** What a worker runs. One that has no batches is the build's helper. */
export async function work(): Promise<void> {
  if (!workerData) return (await import("./helper.js")).help();
  const shared: Shared = workerData;
  for (const [at, batch] of [...shared.batches.entries()].reverse())
    if (claim(shared, at)) parentPort?.postMessage([at, await parseBatch(batch)]);
}

export async function parseBatches(
  all: readonly Batch[],
  receive: (batch: Batch, results: UnitResult[]) => void,
): Promise<void> {
  // Each thread warms up only the code that it runs. So the main thread starts at the tasks, whose many small objects
  // are dear to pass between threads, and the workers start at the documents.
  const isTasks = ({ jobs }: Batch): boolean => jobs[0]?.unit.task !== undefined;
  const batches = [...all.filter(isTasks), ...all.filter((batch) => !isTasks(batch))];
  const shared = { batches, claims: new Int32Array(new SharedArrayBuffer(4 * batches.length)) };
  const threads = workerCount(batches.flatMap(({ jobs }) => jobs).filter(({ cachedHash }) => !cachedHash).length);
  const options = { workerData: shared, argv: process.argv.slice(2) };
  const workers = Array.from({ length: threads }, () => new Worker(packagePath("dist/worker.cjs"), options));

  let left = batches.length;
  const finished = new Promise<void>((resolve, reject) => {
    const take = ([at, results]: [number, UnitResult[]]): void => {
      receive(batches[at] as Batch, results);
      if (--left === 0) resolve();
    };
    async function ownShare(): Promise<void> {
      for (const [at, batch] of batches.entries()) {
        if (!claim(shared, at)) continue;
        take([at, await parseBatch(batch)]);
        await yieldToEvents();
      }
    }
    for (const worker of workers) worker.on("message", take).on("error", reject);
    if (left === 0) resolve();
    ownShare().catch(reject);
  });
  await finished.finally(() => {
    shared.claims.fill(1);
    for (const worker of workers) void worker.terminate();
  });
}
