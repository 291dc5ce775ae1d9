// What the adapters are made from.
import type { RepoPath } from "../model/paths.js";
import type { Guidance } from "../parse/guidance.js";

export interface Named extends Guidance {
  /** From its file's name, and not yet safe as one. */
  readonly name: string;
}

export interface Skill extends Named {
  readonly files: readonly {
    readonly name: string;
    readonly path: RepoPath;
    readonly bytes: Buffer;
    readonly executable: boolean;
  }[];
}

export interface Sources {
  readonly instructions?: Guidance;
  readonly rules: readonly Named[];
  readonly roles: readonly Named[];
  readonly workflows: readonly Named[];
  readonly commands: readonly Named[];
  readonly skills: readonly Skill[];
  /** The folders of notes that are worth a pointer. */
  readonly notes: readonly string[];
}
