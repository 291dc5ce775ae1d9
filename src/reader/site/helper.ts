// While the main thread validates and draws pages, a helper thread merges the search index and writes the files.

import { parentPort } from "node:worker_threads";
import { lazy } from "../../model/plain-data.js";
import { indexText, type ListedPage, type PageIndexes, startTerms } from "../../search/site-index.js";
import { type KeepThread, startThread, type Thread, wantsThread } from "../units/workers.js";
import { writeFiles } from "./write-files.js";

/** With fewer pages, a thread costs more than it saves. */
const PAGES_FOR_A_HELPER = 300;

function jobsOn(indexes: PageIndexes) {
  const start = lazy(() => startTerms(indexes));
  return {
    start: () => void start(),
    terms: (pages: readonly ListedPage[]) => start()(pages),
    text: (pages: readonly ListedPage[]) => indexText(pages, indexes),
    write: writeFiles,
  };
}

type Jobs = ReturnType<typeof jobsOn>;

/** Has a job done. Jobs are done in the order that they are given. */
export type Helper = <Name extends keyof Jobs>(
  name: Name,
  ...input: Parameters<Jobs[Name]>
) => Promise<ReturnType<Jobs[Name]>>;

/** Each job is done at once, and throws at once if it fails. */
export function onThisThread(indexes: PageIndexes): Helper {
  const jobs = jobsOn(indexes);
  return (name, ...input) => Promise.resolve(Reflect.apply(jobs[name], undefined, input));
}

/** What the thread runs. It is sent the indexes first. */
export function answerJobs(): void {
  parentPort?.once("message", (indexes: PageIndexes) => {
    const jobs = jobsOn(indexes);
    parentPort?.on("message", ([name, input]: [keyof Jobs, unknown[]]) => {
      parentPort?.postMessage(Reflect.apply(jobs[name], undefined, input));
    });
    jobs.start();
  });
}

function onThread({ worker, lost }: Thread, indexes: PageIndexes): Helper {
  const waiting: ((answer: never) => void)[] = [];
  worker.on("message", (answer) => waiting.shift()?.(answer as never));
  worker.postMessage(indexes);

  return (name, ...input) => {
    worker.postMessage([name, input]);
    const answered = new Promise<never>((resolve) => waiting.push(resolve));
    const outcome = Promise.race([answered, lost]);
    // A failure rejects every job that waits. Only the first that is awaited reports it.
    outcome.catch(() => undefined);
    return outcome;
  };
}

/** The one thread that helps a build. */
export interface HelperSlot {
  /** Takes a worker that has finished parsing, so that no other need be started. */
  readonly keepThread: KeepThread;
  /** The first call starts the helper on the pages' shares of the search index, and a later one gives the same. */
  helperFor(indexes: PageIndexes): Helper;
  close(): void;
}

export function openHelperSlot(): HelperSlot {
  let thread: Thread | undefined;
  let helper: Helper | undefined;
  return {
    keepThread(idle) {
      thread = idle;
    },
    helperFor(indexes) {
      if (wantsThread(indexes.size >= PAGES_FOR_A_HELPER)) thread ??= startThread();
      helper ??= thread ? onThread(thread, indexes) : onThisThread(indexes);
      return helper;
    },
    close: () => thread?.worker.terminate(),
  };
}
