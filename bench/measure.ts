// Times cases in turn, round after round, so that a change in the machine's load falls on all of them alike.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/model/plain-data.js";
import type { Case } from "./case.js";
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

/** An error, caught or not, gives exit 1 too, which must not pass for "lint has findings" or "the gate refuses". */
const ERROR = /^error: |^\s+at .+:\d+:\d+\)?$/m;

/** A command keeps its compiled code over its first three runs. A slow one gains too little from that to wait for. */
const WARM_UP = { runs: 3, milliseconds: 3000 };

function execute([program, ...args]: Command, { root, env }: Workspace, subject: Case): void {
  const { input = "", exitCodes = [] } = subject;
  const { status, signal, stderr, error } = spawnSync(program, args, {
    cwd: root,
    env,
    encoding: "utf8",
    input,
    stdio: ["pipe", "ignore", "pipe"],
    maxBuffer: Infinity,
  });
  if (error) throw error;
  if (status !== null && [0, ...exitCodes].includes(status) && !ERROR.test(stderr)) return;
  throw new Error(`${[program, ...args].join(" ")} ended with ${signal ?? status}\n${stderr.slice(-2000).trim()}`);
}

function sizeOf(path: string): number {
  const stats = statSync(path);
  return stats.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : stats.size;
}

const hasGnuTime = spawnSync("time", ["-f", "%M", "true"]).status === 0;

async function sample(result: Result, space: Workspace, isWarmUp: boolean): Promise<number> {
  const { subject } = result;
  subject.prepare?.(space, (command) => execute(command, space, subject));
  if (subject.time) {
    const { milliseconds, bytes } = await subject.time(space);
    result.bytes = bytes;
    return milliseconds;
  }
  const commands = subject.commands?.(space) ?? [];
  const peakFile = `${space.report}.peak`;
  const start = performance.now();
  for (const command of commands) {
    if (!isWarmUp || !hasGnuTime) {
      execute(command, space, subject);
      continue;
    }
    execute(["time", "-q", "-f", "%M", "-o", peakFile, ...command], space, subject);
    const kibibytes = Number(readFileSync(peakFile, "utf8"));
    result.peak = Math.max(result.peak ?? 0, kibibytes * 1024);
  }
  return performance.now() - start;
}

/** It fills the caches of the operating system and of V8, and measures memory. Its times are dropped. */
async function warmUp(result: Result, space: Workspace): Promise<void> {
  const deadline = performance.now() + WARM_UP.milliseconds;
  for (let run = 0; run < WARM_UP.runs && performance.now() < deadline; run++) await sample(result, space, true);
}

async function takeTurn(result: Result, shared: Workspace, round: number): Promise<void> {
  const { within, check, output } = result.subject;
  const space = within?.(shared) ?? shared;
  if (round === 0) await warmUp(result, space);
  else result.samples.push(await sample(result, space, false));
  check?.(space);
  if (!output) return;
  const written = [output(space)].flat();
  const missing = written.find((path) => !existsSync(path));
  if (missing) throw new Error(`Nothing was written to ${missing}`);
  result.bytes ??= sum(written.map(sizeOf));
}

/** Replaces the last one, on a terminal. */
function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${text}\r`);
}

export async function measure(cases: readonly Case[], space: Workspace, runs: number): Promise<Result[]> {
  const results = cases.map((subject): Result => ({ subject, samples: [] }));
  for (let round = 0; round <= runs; round++) {
    showStatus(round === 0 ? "Warming up" : `Round ${round} of ${runs}`);
    for (const result of results.filter(({ failure }) => !failure)) {
      await takeTurn(result, space, round).catch((error) => {
        result.failure = error instanceof Error ? error.message : String(error);
      });
    }
  }
  showStatus("");
  return results;
}
