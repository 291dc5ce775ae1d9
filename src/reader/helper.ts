// While the main thread draws pages, a helper thread merges the search index and writes the files.

import { lstatSync, readFileSync } from "node:fs";
import { parentPort, Worker } from "node:worker_threads";
import { packagePath } from "../repo/package-files.js";
import { replaceFile } from "../repo/replace-file.js";
import { buildIndex, type IndexedPage } from "../search/site-index.js";

export type Write = readonly [absolute: string, content: string | Uint8Array, mayExist: boolean];

/** Whether the file had to be written. It is replaced whole, so a link is never written through. */
function update([absolute, content, mayExist]: Write, temporary: string): boolean {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  const stats = mayExist ? lstatSync(absolute, { throwIfNoEntry: false }) : undefined;
  if (stats?.isFile() && stats.size === bytes.length && readFileSync(absolute).equals(bytes)) return false;
  replaceFile(absolute, bytes, { temporary });
  return true;
}

function write({ writes, temporary }: { writes: readonly Write[]; temporary: string }): number {
  return writes.filter((one) => update(one, temporary)).length;
}

/** As bytes, which pass between threads without touching either heap. */
const index = (pages: IndexedPage[]) =>
  buildIndex(pages).map(({ path, content }) => ({ path, content: new TextEncoder().encode(content) }));

const JOBS = { index, write };
type Jobs = typeof JOBS;

export interface Helper {
  run<Name extends keyof Jobs>(name: Name, input: Parameters<Jobs[Name]>[0]): Promise<ReturnType<Jobs[Name]>>;
  close(): void;
}

const perform = ([name, input]: [keyof Jobs, unknown]): unknown => JOBS[name](input as never);

/** What the thread runs. It answers in the order that it is asked. */
export function help(): void {
  parentPort?.on("message", (job) => parentPort?.postMessage(perform(job)));
}

/** With no thread, each job is done at once. */
export function openHelper(threaded: boolean): Helper {
  const worker = threaded ? new Worker(packagePath("dist/worker.cjs"), { argv: process.argv.slice(2) }) : undefined;
  const waiting: ((result: never) => void)[] = [];
  const failed = new Promise<never>((_, reject) => worker?.on("error", reject));
  worker?.on("message", (result) => waiting.shift()?.(result as never));
  return {
    run(name, input) {
      if (!worker) return Promise.resolve(perform([name, input]) as never);
      worker.postMessage([name, input]);
      const answer = Promise.race([new Promise<never>((resolve) => waiting.push(resolve)), failed]);
      // The first failure is the one that is reported.
      answer.catch(() => undefined);
      return answer;
    },
    close: () => void worker?.terminate(),
  };
}
