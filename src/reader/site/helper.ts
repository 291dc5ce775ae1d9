// While the main thread draws pages, a helper thread merges the search index and writes the files.

import { lstatSync, readFileSync } from "node:fs";
import { parentPort, Worker } from "node:worker_threads";
import type { DiskFile } from "../../render/site/linked-files.js";
import { chunksOf, haveSameBytes } from "../../repo/chunks.js";
import { packagePath } from "../../repo/package-files.js";
import { replaceFile, replaceFileInChunks } from "../../repo/replace-file.js";
import { buildIndex, type IndexedPage, type IndexFile } from "../../search/site-index.js";

export interface FileToWrite {
  readonly absolute: string;
  readonly content: string | Uint8Array | DiskFile;
  /** An earlier build wrote it, so it may be right already. */
  readonly mayExist: boolean;
}

export interface Helper {
  /** Merges the pages' shares of the search index into its files. */
  index(pages: IndexedPage[]): Promise<IndexFile[]>;
  /** Gives how many of the files had changed. Each is made at `temporary`, and then renamed. */
  write(files: readonly FileToWrite[], temporary: string): Promise<number>;
  close(): void;
}

type Job =
  | { readonly kind: "index"; readonly pages: IndexedPage[] }
  | { readonly kind: "write"; readonly files: readonly FileToWrite[]; readonly temporary: string };

/** Whether the file had to be written. It is replaced whole, so a link is never written through. */
function update({ absolute, content, mayExist }: FileToWrite, temporary: string): boolean {
  const stats = mayExist ? lstatSync(absolute, { throwIfNoEntry: false }) : undefined;
  const earlierSize = stats?.isFile() ? stats.size : undefined;
  const wanted = typeof content === "string" ? Buffer.from(content) : content;
  if (wanted instanceof Uint8Array) {
    if (earlierSize === wanted.length && readFileSync(absolute).equals(wanted)) return false;
    replaceFile(absolute, wanted, { temporary });
  } else {
    if (earlierSize === wanted.size && haveSameBytes(absolute, wanted.absolute, wanted.size)) return false;
    replaceFileInChunks(absolute, chunksOf(wanted.absolute, 0, wanted.size), temporary);
  }
  return true;
}

function writeFiles(files: readonly FileToWrite[], temporary: string): number {
  let written = 0;
  for (const file of files) if (update(file, temporary)) written++;
  return written;
}

/** What the thread runs. It answers in the order that it is asked. */
export function answerJobs(): void {
  parentPort?.on("message", (job: Job) => {
    parentPort?.postMessage(job.kind === "write" ? writeFiles(job.files, job.temporary) : buildIndex(job.pages));
  });
}

function helperThread(): Helper {
  const worker = new Worker(packagePath("dist/worker.cjs"), { argv: process.argv.slice(2) });
  const waiting: ((answer: unknown) => void)[] = [];
  const failed = new Promise((_, reject) => worker.on("error", reject));
  worker.on("message", (answer) => waiting.shift()?.(answer));

  function ask<Answer>(job: Job): Promise<Answer> {
    worker.postMessage(job);
    const answered = new Promise((resolve) => waiting.push(resolve));
    const outcome = Promise.race([answered, failed]);
    // A failure rejects every job that waits. Only the first that is awaited reports it.
    outcome.catch(() => undefined);
    return outcome as Promise<Answer>;
  }
  return {
    index: (pages) => ask({ kind: "index", pages }),
    write: (files, temporary) => ask({ kind: "write", files, temporary }),
    close: () => worker.terminate(),
  };
}

/** With no thread, each job is done at once, and throws at once if it fails. */
const NO_THREAD: Helper = {
  index: (pages) => Promise.resolve(buildIndex(pages)),
  write: (files, temporary) => Promise.resolve(writeFiles(files, temporary)),
  close: () => undefined,
};

export const openHelper = (threaded: boolean): Helper => (threaded ? helperThread() : NO_THREAD);
