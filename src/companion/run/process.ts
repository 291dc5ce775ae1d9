// Runs one command with a time limit that ends all that it started.

import type { ChildProcess } from "node:child_process";
import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { stripVTControlCharacters } from "node:util";
import spawnAnywhere from "cross-spawn";
import { attempt } from "../../model/attempt.js";
import type { CommandRun } from "../../model/events.js";
import { LIMITS } from "../../model/limits.js";
import { redact } from "../../model/redact.js";
import { shellWord } from "../../model/wording.js";
import { machineSecrets } from "../../project/machine.js";
import { failOnAnyLine } from "./shell-block.js";

/** A line for the shell, from a contract or the policy; or an argument list, which no shell sees. */
export type Runnable = string | readonly string[];

export interface ProcessOptions {
  readonly root: string;
  /** Where it starts, if not in the root. */
  readonly folder?: string;
  readonly timeoutSeconds: number;
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Rewrites each line of standard output before it is shown or kept. */
  readonly readLine?: (line: string) => string;
  readonly onOutput: (chunk: Buffer, stream: "stdout" | "stderr") => void;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LONGEST_TIMER = 2 ** 31 - 1;
/** More than the tail is kept until it has been redacted, so that a secret is not cut in two and missed. */
const KEPT_CHARACTERS = 4 * LIMITS.outputTailCharacters;
const PIPE_GRACE_MILLISECONDS = 1000;
/** What a shell exits with when it cannot find a program. */
const EXIT_NOT_FOUND = 127;
/** More words than `shellWord` leaves bare, such as `--level=high`. Logs record commands in this form. */
const BARE_WORD = /^[\w@%+=:,./-]+$/;

export function showCommand(runnable: Runnable): string {
  if (typeof runnable === "string") return runnable;
  return runnable.map((word) => (BARE_WORD.test(word) ? word : shellWord(word))).join(" ");
}

function killGroup(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  // This throws if the group has already ended.
  else attempt(() => process.kill(-pid, "SIGKILL"));
}

/**
 * Runs a shell's line if we are killed outright, with `word` as its `$0`. That shell waits on a pipe from us, and acts
 * if the pipe closes with nothing in it.
 */
export function guardAgainstKill(line: string, word: string): { dismiss: () => void; act: () => void } {
  if (process.platform === "win32") return { dismiss: () => undefined, act: () => undefined };
  const guard = spawn("/bin/sh", ["-c", `read -r _ || { ${line}; }`, word], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  for (const source of [guard, guard.stdin]) source.on("error", () => undefined);
  return { dismiss: () => guard.stdin.end("\n"), act: () => guard.stdin.end() };
}

/** Calls `onText` with what `readLine` makes of each line. */
function readLines(stream: Readable, readLine: (line: string) => string, onText: (chunk: Buffer) => void): void {
  createInterface({ input: stream, crlfDelay: Number.POSITIVE_INFINITY }).on("line", (line) => {
    const text = readLine(`${line}\n`);
    if (text) onText(Buffer.from(text));
  });
}

/** Passes the output on as it comes. The function that it returns gives the end of that output so far. */
function watchOutput(child: ChildProcess, { onOutput, readLine }: ProcessOptions): () => string {
  let output = "";
  function passOn(name: "stdout" | "stderr"): (chunk: Buffer) => void {
    const decoder = new StringDecoder();
    return (chunk) => {
      output = (output + decoder.write(chunk)).slice(-KEPT_CHARACTERS);
      onOutput(chunk, name);
    };
  }
  if (readLine && child.stdout) readLines(child.stdout, readLine, passOn("stdout"));
  else child.stdout?.on("data", passOn("stdout"));
  child.stderr?.on("data", passOn("stderr"));
  child.on("error", (error) => passOn("stderr")(Buffer.from(`${error.message}\n`)));
  return () => output;
}

/** Ends the child's group when the child exits, when its time is up, or when we are interrupted. */
function supervise(child: ChildProcess, timeoutSeconds: number): Promise<Pick<CommandRun, "exit" | "timedOut">> {
  // A group outlives a parent that is killed outright.
  const guard = child.pid === undefined ? undefined : guardAgainstKill('kill -9 "-$0"', String(child.pid));
  let timedOut: true | undefined;
  function onTimeout(): void {
    timedOut = true;
    killGroup(child.pid);
  }
  function onSignal(signal: NodeJS.Signals): void {
    killGroup(child.pid);
    process.kill(process.pid, signal);
  }
  function closePipes(): void {
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  const timer = setTimeout(onTimeout, Math.min(timeoutSeconds * 1000, LONGEST_TIMER));
  for (const signal of SIGNALS) process.once(signal, onSignal);
  child.on("exit", () => {
    clearTimeout(timer);
    // What it left running would hold the pipes open. One that escaped the group is given a moment, and cut off.
    killGroup(child.pid);
    setTimeout(closePipes, PIPE_GRACE_MILLISECONDS).unref();
  });
  return new Promise((resolve) => {
    child.on("close", (code) => {
      clearTimeout(timer);
      guard?.dismiss();
      for (const signal of SIGNALS) process.off(signal, onSignal);
      const neverStarted = code !== null && code < 0;
      resolve({ exit: neverStarted ? EXIT_NOT_FOUND : code, timedOut });
    });
  });
}

export async function runProcess(runnable: Runnable, options: ProcessOptions): Promise<CommandRun> {
  const { root, timeoutSeconds, env } = options;
  const usesShell = typeof runnable === "string";
  const [program = "", ...args] = usesShell ? [failOnAnyLine(runnable)] : runnable;
  const startedAt = performance.now();
  // On Windows, only this can start the .cmd file that npm installs for a program.
  const child = spawnAnywhere(program, args, {
    cwd: options.folder ?? root,
    env: { ...process.env, ...env },
    shell: usesShell,
    detached: process.platform !== "win32",
    stdio: ["ignore", "pipe", "pipe"],
  });
  const readOutput = watchOutput(child, options);
  const { exit, timedOut } = await supervise(child, timeoutSeconds);

  const known = machineSecrets(root);
  const output = stripVTControlCharacters(readOutput()).replace(/\r\n?/g, "\n");
  const tail = redact(output, known).slice(-LIMITS.outputTailCharacters).toWellFormed();
  const command = usesShell ? runnable : redact(showCommand(runnable), known);
  return { command, exit, milliseconds: Math.round(performance.now() - startedAt), tail, timedOut };
}
