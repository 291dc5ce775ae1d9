// What a benchmark case is. The cases are in cases/, and their targets in targets.ts.
import type { Command } from "./commands.js";
import type { Workspace } from "./workspace.js";

export interface Timing {
  readonly milliseconds: number;
  readonly bytes?: number;
}

/** Executes a command, and does not time it. */
export type Run = (command: Command) => void;

export interface Case {
  readonly name: string;
  /** The command that it stands for, such as `docs build`. Every command needs a case. */
  readonly covers?: string;
  /** By default it runs on a generated plane only. */
  readonly on?: "corpus" | "any";
  /** Gives the case another repository, program or environment. The functions below get the result. */
  readonly within?: (space: Workspace) => Workspace;
  /** Runs before every sample and is not timed. */
  readonly prepare?: (space: Workspace, run: Run) => void;
  /** Timed as one, in order. */
  readonly commands?: (space: Workspace) => readonly Command[];
  /** The commands' standard input. */
  readonly input?: string;
  /** In place of commands. */
  readonly time?: (space: Workspace) => Promise<Timing>;
  /** The exit codes that count as success, beside 0. */
  readonly exitCodes?: readonly number[];
  /** Runs after every sample and is not timed. It throws if the work was not done. */
  readonly check?: (space: Workspace) => void;
  /** The files and folders that it must write, whose sizes are added up. */
  readonly output?: (space: Workspace) => string | readonly string[];
  /** The name of the case that it is compared with. */
  readonly baseline?: string;
  /** The name of the case that does the same on one core. */
  readonly speedUpOver?: string;
}
