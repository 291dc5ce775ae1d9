// While the main thread validates and draws pages, a helper thread merges the search index and writes the files.

import { parentPort, Worker } from "node:worker_threads";
import { packagePath } from "../../repo/package-files.js";
import type { PageIndex } from "../../search/page-index.js";
import { type IndexFile, type ListedPage, startIndex } from "../../search/site-index.js";
import { wantsThread } from "../units/workers.js";
import { type WriteJob, type WrittenFile, writeFiles } from "./write-files.js";

/** With fewer pages, a thread costs more than it saves. */
const PAGES_FOR_A_HELPER = 300;

type Indexes = ReadonlyMap<string, PageIndex>;

export interface Helper {
  /** The files of the search index. */
  index(pages: ListedPage[]): Promise<IndexFile[]>;
  write(job: WriteJob): Promise<WrittenFile[]>;
  close(): void;
}

/** What the thread runs. It answers in the order that it is asked. */
export function answerJobs(indexes: Indexes): void {
  const finishIndex = startIndex(indexes);
  parentPort?.on("message", (job: WriteJob | ListedPage[]) => {
    parentPort?.postMessage(Array.isArray(job) ? finishIndex(job) : writeFiles(job));
  });
}

function helperThread(indexes: Indexes): Helper {
  const worker = new Worker(packagePath("dist/worker.cjs"), { workerData: { indexes }, argv: process.argv.slice(2) });
  const waiting: ((answer: unknown) => void)[] = [];
  const failed = new Promise((_, reject) => worker.on("error", reject));
  // A failure rejects every job that waits. Only the first that is awaited reports it.
  failed.catch(() => undefined);
  worker.on("message", (answer) => waiting.shift()?.(answer));

  function ask<Answer>(job: WriteJob | ListedPage[]): Promise<Answer> {
    worker.postMessage(job);
    const answered = new Promise((resolve) => waiting.push(resolve));
    const outcome = Promise.race([answered, failed]);
    outcome.catch(() => undefined);
    return outcome as Promise<Answer>;
  }
  return { index: ask, write: ask, close: () => worker.terminate() };
}

/** With no thread, each job is done at once, and throws at once if it fails. */
const withNoThread = (indexes: Indexes): Helper => ({
  index: (pages) => Promise.resolve(startIndex(indexes)(pages)),
  write: (job) => Promise.resolve(writeFiles(job)),
  close: () => undefined,
});

/** `indexes` are the pages' shares of the search index, on which a thread starts at once. */
export const openHelper = (indexes: Indexes): Helper =>
  wantsThread(indexes.size >= PAGES_FOR_A_HELPER) ? helperThread(indexes) : withNoThread(indexes);
