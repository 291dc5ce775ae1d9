// Runs one command with a time limit that ends all that it started.
import { spawn, spawnSync } from "node:child_process";
import { StringDecoder } from "node:string_decoder";
import { stripVTControlCharacters } from "node:util";
import spawnAnywhere from "cross-spawn";
import type { CommandRun } from "../../model/events.js";
import { LIMITS } from "../../model/limits.js";
import { redact } from "../../model/redact.js";
import { machineSecrets } from "../../project/machine.js";
import { failOnAnyLine } from "./shell-block.js";

/** A line for the shell, from a contract or the policy; or an argument list, which no shell sees. */
export type Runnable = string | readonly string[];

export interface ProcessOptions {
  readonly root: string;
  readonly timeoutSeconds: number;
  readonly env?: Readonly<Record<string, string>>;
  readonly onOutput: (chunk: Buffer, stream: "stdout" | "stderr") => void;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LONGEST_TIMER = 2 ** 31 - 1;
/** More than the tail is kept until it has been redacted, so that a secret is not cut in two and missed. */
const KEPT = 4 * LIMITS.outputTailCharacters;

export function showCommand(runnable: Runnable): string {
  return typeof runnable === "string"
    ? runnable
    : runnable.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(" ");
}

function killGroup(pid: number | undefined): void {
  if (pid === undefined) return;
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"]);
  else {
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // The group has already ended.
    }
  }
}

/** A group outlives a parent that is killed outright. This shell waits on a pipe from us, and ends the group if that breaks. */
function guardGroup(pid: number | undefined): () => void {
  if (pid === undefined || process.platform === "win32") return () => undefined;
  const guard = spawn("/bin/sh", ["-c", 'read -r _ || kill -9 "-$0"', String(pid)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  for (const source of [guard, guard.stdin]) source.on("error", () => undefined);
  return () => guard.stdin.end("\n");
}

export function runProcess(
  runnable: Runnable,
  { root, timeoutSeconds, env, onOutput }: ProcessOptions,
): Promise<CommandRun> {
  const [program = "", ...args] = typeof runnable === "string" ? [failOnAnyLine(runnable)] : runnable;
  const startedAt = performance.now();
  // On Windows, only this can start the .cmd file that npm installs for a program.
  const child = spawnAnywhere(program, args, {
    cwd: root,
    env: { ...process.env, ...env },
    shell: typeof runnable === "string",
    detached: process.platform !== "win32",
    stdio: ["ignore", "pipe", "pipe"],
  });
  const dismissGuard = guardGroup(child.pid);
  let output = "";
  for (const name of ["stdout", "stderr"] as const) {
    const decoder = new StringDecoder();
    child[name]?.on("data", (chunk: Buffer) => {
      output = (output + decoder.write(chunk)).slice(-KEPT);
      onOutput(chunk, name);
    });
  }

  let timedOut: true | undefined;
  const timer = setTimeout(
    () => {
      timedOut = true;
      killGroup(child.pid);
    },
    Math.min(timeoutSeconds * 1000, LONGEST_TIMER),
  );
  const interrupt = (signal: NodeJS.Signals): void => {
    killGroup(child.pid);
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, interrupt);
  child.on("error", (error) => {
    output += `${error.message}\n`;
    onOutput(Buffer.from(`${error.message}\n`), "stderr");
  });
  child.on("exit", () => {
    clearTimeout(timer);
    // What it left running would hold the pipes open. One that escaped the group is given a moment, and cut off.
    killGroup(child.pid);
    setTimeout(() => [child.stdout, child.stderr].map((stream) => stream?.destroy()), 1000).unref();
  });

  return new Promise((resolve) => {
    child.on("close", (exit) => {
      clearTimeout(timer);
      dismissGuard();
      for (const signal of SIGNALS) process.off(signal, interrupt);
      const known = machineSecrets(root);
      const tail = redact(stripVTControlCharacters(output).replace(/\r\n?/g, "\n"), known)
        .slice(-LIMITS.outputTailCharacters)
        .toWellFormed();
      const command = typeof runnable === "string" ? runnable : redact(showCommand(runnable), known);
      resolve({
        command,
        exit: exit !== null && exit < 0 ? 127 : exit,
        milliseconds: Math.round(performance.now() - startedAt),
        tail,
        timedOut,
      });
    });
  });
}
