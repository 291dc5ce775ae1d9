// Loads the bundle with V8's compiled code from an earlier run, which halves the start of a short command.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type * as Program from "../program.js";
import { runBundle } from "./chunks.js";
import { readCodeCache, writeCodeCache } from "./code-cache.js";

const BUNDLE = join(import.meta.dirname, "program/program.cjs");
/** V8 keeps only the functions that have run, so a cache is rewritten after each of its first few runs. */
const LEARNING_RUNS = 3;
const HASH_LENGTH = 16;

export interface LoadedProgram {
  readonly program: typeof Program;
  /** Has the compiled code written when the process ends, if the cache is still learning. */
  keepCache(): void;
}

/** The compiled code lies beside the bundle and nowhere else: whoever can write there can already change the program. */
export function loadProgram(cacheName: string): LoadedProgram {
  const source = readFileSync(BUNDLE, "latin1");
  // The bundle ends with its own hash. V8 itself compares only the length of the source.
  const hash = source.slice(-HASH_LENGTH);
  const cacheFile = join(dirname(BUNDLE), `${cacheName}-${hash}-${process.versions.v8}-${process.arch}.cache`);
  const cache = readCodeCache(cacheFile);
  const { exports, scripts } = runBundle(BUNDLE, source, cache?.chunks);

  function writeIfLearning(): void {
    const isRejected = [...scripts.values()].some((script) => script.cachedDataRejected);
    const runs = cache && !isRejected ? cache.runs : 0;
    if (runs >= LEARNING_RUNS) return;
    const chunks = new Map(cache?.chunks);
    for (const [name, script] of scripts) chunks.set(name, script.createCachedData());
    writeCodeCache(cacheFile, { chunks, runs: runs + 1 });
  }

  return { program: exports as typeof Program, keepCache: () => process.once("exit", writeIfLearning) };
}
