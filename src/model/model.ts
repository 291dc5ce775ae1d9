// The model that validation makes and every output is drawn from. It is read-only, and the library freezes it.

import type { Config } from "./config.js";
import type { Diagnostic } from "./diagnostic.js";
import type { DocsRoot } from "./docs-root.js";
import type { Document } from "./document.js";
import type { RepoPath } from "./paths.js";
import type { LinkTarget } from "./prose.js";
import type { Edge, UnresolvedRelation } from "./relations.js";
import type { Task } from "./task.js";

/** Anything that has a page and can be related to. */
export type Entry = Document | Task;

/** An evidence file as found on disk. `hashes` holds its SHA-256, and for text also the one with LF endings. */
export interface FoundFile {
  readonly path: RepoPath;
  readonly hashes: readonly string[];
  /** Whether it holds nothing but white space. */
  readonly isEmpty: boolean;
  /** Whether only its pointer is here, and its content is in Git LFS. */
  readonly inLfs?: boolean;
  /** Only a report has it, and only for text. */
  readonly excerpt?: Excerpt;
}

/** A file's redacted text. Of a long one, `start` and `end` are all that is shown. */
export interface Excerpt {
  readonly start: string;
  /** How many characters are left out after `start`. */
  readonly omitted: number;
  readonly end: string;
}

export interface Model {
  readonly config: Config;
  /** What a repository path is appended to for its URL on the forge. */
  readonly sourceUrl?: string;
  readonly roots: readonly DocsRoot[];
  readonly documents: readonly Document[];
  readonly tasks: readonly Task[];
  readonly byPath: ReadonlyMap<RepoPath, Entry>;
  readonly byId: ReadonlyMap<string, Entry>;
  readonly edges: readonly Edge[];
  readonly outgoing: ReadonlyMap<RepoPath, readonly Edge[]>;
  readonly incoming: ReadonlyMap<RepoPath, readonly Edge[]>;
  /** For each Markdown file, what each of its links names. */
  readonly targets: ReadonlyMap<RepoPath, readonly LinkTarget[]>;
  readonly evidenceFiles: ReadonlyMap<RepoPath, FoundFile>;
  /** The files that tasks' logs name, and that are no longer there. */
  readonly goneFiles: ReadonlySet<RepoPath>;
  /** For each entry, the relations that it declares and that lead to nothing here. */
  readonly unresolved: ReadonlyMap<RepoPath, readonly UnresolvedRelation[]>;
  readonly diagnostics: readonly Diagnostic[];
}
