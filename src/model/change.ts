// One file's difference from the base.
import type { RepoPath } from "./paths.js";

/** A file's mode and blob id with a space between them, or empty for no file. */
export type Version = string;

const MODE_DIGITS = 6;

export const modeOf = (version: Version): string => version.slice(0, MODE_DIGITS);
export const blobOf = (version: Version): string => version.slice(MODE_DIGITS + 1);
/** For a blob id of either hash function, or its start. */
export const isEmptyBlob = (blob: string): boolean => /^(?:e69de29bb2d1|473a0f4c3be8)/.test(blob);
export const SUBMODULE_MODE = "160000";
/** Ends the version of a submodule whose files differ from its commit, as it does in `git diff`. */
export const EDITED_SUBMODULE = "-dirty";
export const LINK_MODE = "120000";

/** Each line starts with a space, `+`, `-`, or `\` for a note that the line above has no line end. */
export interface Hunk {
  readonly oldStart: number;
  readonly newStart: number;
  readonly lines: readonly string[];
}

export interface Texts {
  readonly before: string;
  readonly after: string;
}

export interface TextContent extends Texts {
  readonly kind: "text";
  readonly hunks: readonly Hunk[];
}

export type Content =
  | TextContent
  /** Its odd bytes are held as lone surrogates. The gate goes by its blob ids, and only a report compares its lines. */
  | ({ readonly kind: "not-utf8" } & Texts)
  | { readonly kind: "binary" | "large" | "submodule" | "gone" };

export const textsOf = (content: Content): Texts | undefined => ("before" in content ? content : undefined);

export interface Change {
  readonly path: RepoPath;
  readonly before: Version;
  /** In the work tree. It equals `before` if only HEAD or the index differs. */
  readonly after: Version;
  /** Of the path, modes, and changed lines with their context but not their numbers. Empty if `after` is `before`. */
  readonly digest: string;
  /** Digests of the versions in HEAD or the index that are neither `before` nor `after`. */
  readonly unsaved: readonly string[];
  readonly content: Content;
}

/** A change as a report holds it. A rename is still two changes, and the content of the new path is the edit. */
export type Shown<Item extends Change> = Item & {
  readonly renamedFrom?: RepoPath;
  readonly renamedTo?: RepoPath;
  /** Set if its lines have marks for secrets: `whole` where the file's name says that all of it is secret. */
  readonly redacted?: "part" | "whole";
  /** Whether it has bytes that are not UTF-8 text, which its lines name. */
  readonly hasOddBytes?: boolean;
};
