// A file on its way from the disk to a parser.
import type { Diagnostic } from "./diagnostic.js";
import type { RepoPath } from "./paths.js";

/** A file as read: its bytes, or why there are none. */
export type SourceFile = { readonly path: RepoPath } & ({ readonly bytes: Uint8Array } | { readonly problem: string });

/** Text has LF line ends and no byte-order mark. It is empty if the file could not be read. */
export interface Source {
  readonly path: RepoPath;
  readonly text: string;
  readonly diagnostics: readonly Diagnostic[];
}

/** Reads a file of the repository. Gives nothing for one that is not there, or that git ignores. */
export type ReadListed = (path: RepoPath) => Buffer | undefined;
