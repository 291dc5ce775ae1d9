// Settings of V8 for a command that reads a whole repository.
import { createRequire } from "node:module";

const FLAGS = [
  // Functions are otherwise optimised so early that, in a run of a second, the compiler takes the core that a worker needs.
  "--interrupt-budget=800000",
  "--max-inlined-bytecode-size-cumulative=300",
  // Each core has a thread of ours, so a collector that asks the others for help only waits.
  "--no-parallel-scavenge",
  // Most of what outlives a page is needed until the end, so there is little to collect.
  "--heap-growing-percent=200",
  // A regular expression would be compiled twice.
  "--no-regexp-tier-up",
];

/**
 * These were measured on Node 20, and later releases are left alone. It must run before our own code is loaded: V8
 * accepts cached code only under the settings that it was made with, which is also why Node's own modules come first.
 */
export function tuneForLongRuns(): void {
  if (!process.versions.v8.startsWith("11.")) return;
  const load = createRequire(import.meta.url);
  for (const name of ["child_process", "crypto", "os", "timers/promises", "worker_threads", "zlib"])
    load(`node:${name}`);
  load("node:v8").setFlagsFromString(FLAGS.join(" "));
}
