// While the main thread validates and draws pages, a helper thread merges the search index and writes the files.

import { parentPort, type Worker } from "node:worker_threads";
import type { PageIndex } from "../../search/page-index.js";
import { type IndexFile, type ListedPage, startIndex } from "../../search/site-index.js";
import { type KeepWorker, startWorker, wantsThread } from "../units/workers.js";
import { type WriteJob, type WrittenFile, writeFiles } from "./write-files.js";

/** With fewer pages, a thread costs more than it saves. */
const PAGES_FOR_A_HELPER = 300;

type Indexes = ReadonlyMap<string, PageIndex>;

export interface Helper {
  /** The files of the search index. */
  index(pages: ListedPage[]): Promise<IndexFile[]>;
  write(job: WriteJob): Promise<WrittenFile[]>;
}

/** What the thread runs. It is sent the indexes first, and then answers in the order that it is asked. */
export function answerJobs(): void {
  parentPort?.once("message", (indexes: Indexes) => {
    const finishIndex = startIndex(indexes);
    parentPort?.on("message", (job: WriteJob | ListedPage[]) => {
      parentPort?.postMessage(Array.isArray(job) ? finishIndex(job) : writeFiles(job));
    });
  });
}

function helperThread(indexes: Indexes, worker: Worker): Helper {
  worker.postMessage(indexes);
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
  return { index: ask, write: ask };
}

/** With no thread, each job is done at once, and throws at once if it fails. */
const withNoThread = (indexes: Indexes): Helper => ({
  index: (pages) => Promise.resolve(startIndex(indexes)(pages)),
  write: (job) => Promise.resolve(writeFiles(job)),
});

/** The one thread that helps a build. */
export interface HelperSlot {
  /** Takes a worker that has finished parsing, so that no other need be started. */
  readonly keepWorker: KeepWorker;
  /** The first call starts the helper on the pages' shares of the search index, and a later one gives the same. */
  helperFor(indexes: Indexes): Helper;
  close(): void;
}

export function openHelperSlot(): HelperSlot {
  let worker: Worker | undefined;
  let helper: Helper | undefined;
  return {
    keepWorker(idle) {
      worker = idle;
    },
    helperFor(indexes) {
      if (wantsThread(indexes.size >= PAGES_FOR_A_HELPER)) worker ??= startWorker();
      helper ??= worker ? helperThread(indexes, worker) : withNoThread(indexes);
      return helper;
    },
    close: () => worker?.terminate(),
  };
}
