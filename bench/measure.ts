// Times cases in turn, round after round, so that a change in the machine's load falls on all of them alike.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Case } from "./cases.js";
import type { Command } from "./commands.js";
import type { Workspace } from "./workspace.js";

export interface Result {
  readonly subject: Case;
  /** Wall times in milliseconds. */
  readonly samples: number[];
  bytes?: number;
  /** The most memory that one of its processes held, in bytes. */
  peak?: number;
  /** Why the case stopped. The other cases carry on. */
  failure?: string;
}

/** Node exits 1 on an uncaught error too, which must not pass for "lint has findings". */
const STACK_TRACE = /^\s+at .+:\d+:\d+\)?$/m;

function execute([program, ...args]: Command, { root, env }: Workspace, exitCodes: readonly number[] = [0]): void {
  const { status, signal, stderr, error } = spawnSync(program, args, {
    cwd: root,
    env,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
    maxBuffer: Infinity,
  });
  if (error) throw error;
  if (status !== null && exitCodes.includes(status) && !STACK_TRACE.test(stderr)) return;
  throw new Error(`${[program, ...args].join(" ")} ended with ${signal ?? status}\n${stderr.slice(-2000).trim()}`);
}

function sizeOf(path: string): number {
  const stats = statSync(path);
  return stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : stats.size;
}

const hasGnuTime = spawnSync("time", ["-f", "%M", "true"]).status === 0;

async function sample(result: Result, space: Workspace, isFirst: boolean): Promise<number> {
  const { prepare, commands, time, exitCodes } = result.subject;
  prepare?.(space, (command) => execute(command, space));
  if (time) {
    const { milliseconds, bytes } = await time(space);
    result.bytes = bytes;
    return milliseconds;
  }
  const measuresMemory = isFirst && hasGnuTime;
  const peakFile = `${space.report}.peak`;
  const start = performance.now();
  for (const command of commands?.(space) ?? []) {
    if (!measuresMemory) {
      execute(command, space, exitCodes);
      continue;
    }
    execute(["time", "-q", "-f", "%M", "-o", peakFile, ...command], space, exitCodes);
    const kibibytes = Number(readFileSync(peakFile, "utf8"));
    result.peak = Math.max(result.peak ?? 0, kibibytes * 1024);
  }
  return performance.now() - start;
}

/** Replaces the last one, on a terminal. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${text}\r`);
}

/** Round 0 fills the operating system's caches, and measures memory and output; its times are dropped. */
export async function measure(cases: readonly Case[], space: Workspace, runs: number): Promise<Result[]> {
  const results = cases
    .filter(({ commands }) => (commands ? commands(space).length > 0 : space.started))
    .map((subject): Result => ({ subject, samples: [] }));
  for (let round = 0; round <= runs; round++) {
    showStatus(round === 0 ? "Warming up" : `Round ${round} of ${runs}`);
    for (const result of results.filter(({ failure }) => !failure)) {
      try {
        const elapsed = await sample(result, space, round === 0);
        result.subject.check?.(space);
        const output = result.subject.output?.(space);
        if (output && !existsSync(output)) throw new Error(`Nothing was written to ${output}`);
        if (round > 0) result.samples.push(elapsed);
        else if (output) result.bytes = sizeOf(output);
      } catch (error) {
        result.failure = error instanceof Error ? error.message : String(error);
      }
    }
  }
  showStatus("");
  return results;
}
