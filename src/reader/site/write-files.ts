// Puts drawn files on the disk, and leaves alone those that are right already.
import { readFileSync } from "node:fs";
import type { RepoPath, SitePath } from "../../model/paths.js";
import type { DiskFile } from "../../render/site/linked-files.js";
import { chunksOf, haveSameBytes } from "../../repo/chunks.js";
import { statSource } from "../../repo/files.js";
import { replaceFile, replaceFileInChunks } from "../../repo/replace-file.js";

interface DrawnFile {
  readonly path: SitePath;
  readonly content: string | Uint8Array | DiskFile;
  /** An earlier build wrote it, so it may be right already. */
  readonly mayExist: boolean;
}

export interface WriteJob {
  readonly out: string;
  readonly files: readonly DrawnFile[];
  /** Where each file is made, before it is renamed. */
  readonly temporary: string;
}

export interface WrittenFile {
  readonly path: SitePath;
  readonly hasChanged: boolean;
  readonly signature: string | undefined;
}

/** Undefined if the file has gone, or is a link. */
export const statSiteFile = (out: string, path: string): ReturnType<typeof statSource> =>
  statSource(out, path as RepoPath);

function holds(absolute: string, size: number, wanted: Uint8Array | DiskFile): boolean {
  if (wanted instanceof Uint8Array) return size === wanted.length && readFileSync(absolute).equals(wanted);
  return size === wanted.size && haveSameBytes(absolute, wanted.absolute, size);
}

/** A file is replaced whole, so a link is never written through. */
function update({ path, content, mayExist }: DrawnFile, { out, temporary }: WriteJob): WrittenFile {
  const absolute = `${out}/${path}`;
  const earlier = mayExist ? statSiteFile(out, path) : undefined;
  if (earlier && holds(absolute, earlier.size, typeof content === "string" ? Buffer.from(content) : content)) {
    return { path, hasChanged: false, signature: earlier.signature };
  }
  if (typeof content === "string" || content instanceof Uint8Array) replaceFile(absolute, content, { temporary });
  else replaceFileInChunks(absolute, chunksOf(content.absolute, 0, content.size), temporary);
  return { path, hasChanged: true, signature: statSiteFile(out, path)?.signature };
}

export const writeFiles = (job: WriteJob): WrittenFile[] => job.files.map((file) => update(file, job));
