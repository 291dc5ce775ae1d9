// Loads the bundle with V8's compiled code from an earlier run, which halves the start of a short command.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import type * as Program from "../program.js";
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
  const script = new Script(source, { filename: BUNDLE, cachedData: cache?.code });
  const runs = cache && !script.cachedDataRejected ? cache.runs : 0;

  function keepCache(): void {
    if (runs >= LEARNING_RUNS) return;
    process.once("exit", () => writeCodeCache(cacheFile, { code: script.createCachedData(), runs: runs + 1 }));
  }

  // The bundle is one function, which takes what Node gives a CommonJS module.
  const defineModule = script.runInThisContext();
  const module = { exports: {} };
  defineModule(module, createRequire(BUNDLE), BUNDLE, dirname(BUNDLE));
  return { program: module.exports as typeof Program, keepCache };
}
