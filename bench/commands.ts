// The built commands, as argument lists.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "../src/repo/package-files.js";

export type Command = readonly [program: string, ...args: string[]];

export const CHECKOUT = packagePath(".");

export interface Place {
  /** The repository to work in. */
  readonly root: string;
  /** The folder of the package whose commands run; by default this checkout. */
  readonly program?: string;
}

export const launcher = (name: "ai" | "docs", program = CHECKOUT): string => join(program, "dist", `${name}.cjs`);

export function docs({ root, program }: Place, ...args: string[]): Command {
  return [process.execPath, launcher("docs", program), "-C", root, ...args];
}

export function ai({ root, program }: Place, ...args: string[]): Command {
  return [process.execPath, launcher("ai", program), "-C", root, ...args];
}

/** For setting up, where nothing is timed. */
export function runAi(place: Place, ...args: string[]): void {
  const [program, ...rest] = ai(place, ...args);
  execFileSync(program, rest, { stdio: "pipe" });
}
