// Loads the bundle with V8's compiled code from an earlier run, which halves the start of a short command.

import { dirname, join } from "node:path";
import type * as Program from "../program.js";
import { openBundle } from "./bundle-file.js";
import { runBundle } from "./chunks.js";
import { readCodeCache, writeCodeCache } from "./code-cache.js";

const BUNDLE = join(import.meta.dirname, "program/program.cjs");
/** V8 keeps only the functions that have run, so a cache is rewritten after each of its first few runs. */
const LEARNING_RUNS = 3;

export interface LoadedProgram {
  readonly program: typeof Program;
  /** Has the compiled code written when the process ends, if the cache is still learning. */
  keepCache(): void;
}

/** The compiled code lies beside the bundle and nowhere else: whoever can write there can already change the program. */
export function loadProgram(cacheName: string): LoadedProgram {
  const bundle = openBundle(BUNDLE);
  const cacheFile = join(dirname(BUNDLE), `${cacheName}-${bundle.hash}-${process.versions.v8}-${process.arch}.cache`);
  const cache = readCodeCache(cacheFile);
  const { exports, scripts } = runBundle(bundle, cache?.chunks);

  function writeIfLearning(): void {
    const isRejected = [...scripts.values()].some((script) => script.cachedDataRejected);
    const runs = cache && !isRejected ? cache.runs : 0;
    // The commands of a group, such as `ai task`, share a cache, and each imports chunks of its own.
    const hasEveryChunk = [...scripts.keys()].every((name) => cache?.chunks.has(name));
    if (runs >= LEARNING_RUNS && hasEveryChunk) return;
    const chunks = new Map(cache?.chunks);
    for (const [name, script] of scripts) chunks.set(name, script.createCachedData());
    writeCodeCache(cacheFile, { chunks, runs: runs + 1 });
  }

  return { program: exports as typeof Program, keepCache: () => process.once("exit", writeIfLearning) };
}
