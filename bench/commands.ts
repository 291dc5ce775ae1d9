// The built commands, as argument lists.
import { execFileSync } from "node:child_process";
import { packagePath } from "../src/repo/package-files.js";

export type Command = readonly [program: string, ...args: string[]];

export const DOCS = packagePath("dist/docs.cjs");
const AI = packagePath("dist/ai.cjs");

export function docs({ root }: { root: string }, ...args: string[]): Command {
  return [process.execPath, DOCS, "-C", root, ...args];
}

export function ai({ root }: { root: string }, ...args: string[]): Command {
  return [process.execPath, AI, "-C", root, ...args];
}

/** For setting up, where nothing is timed. */
export function runAi(root: string, ...args: string[]): void {
  const [program, ...rest] = ai({ root }, ...args);
  execFileSync(program, rest, { stdio: "pipe" });
}
