// Settings of V8 for commands that mostly end within seconds.
import { createRequire } from "node:module";

const FLAGS = [
  // Functions are otherwise optimised so early that the compiler takes the core that a worker or git needs.
  "--interrupt-budget=800000",
  "--max-inlined-bytecode-size-cumulative=300",
  // The other cores are busy too, so a collector that asks the others for help only waits.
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
export function tuneV8({ startsThreads }: { startsThreads: boolean }): void {
  if (!process.versions.v8.startsWith("11.")) return;
  const load = createRequire(import.meta.url);
  const modules = ["child_process", "crypto", "zlib", ...(startsThreads ? ["os", "worker_threads"] : [])];
  for (const name of modules) load(`node:${name}`);
  load("node:v8").setFlagsFromString(FLAGS.join(" "));
}
