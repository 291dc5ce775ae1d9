// Decides which of the files that pages link to are in the site, and why any other is not.
import { proseOf } from "../../model/entries.js";
import { isAttachment, isPlainText } from "../../model/file-kinds.js";
import { inMegabytes, LIMITS } from "../../model/limits.js";
import type { Model } from "../../model/model.js";
import { isPicture, isSvg, type RepoPath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { isSecretFile } from "../../model/secrets/files.js";
import { findShapes } from "../../model/secrets/shapes.js";
import { pointedHash } from "../../parse/lfs-pointer.js";

/** A file on the disk, which can be copied or sent without being held in memory. */
export interface DiskFile {
  readonly absolute: string;
  readonly size: number;
}

/** What is known of a file without reading all of it. */
export interface FileSample extends DiskFile {
  /** Its path once links are followed. */
  readonly real: RepoPath;
  /** Its first `LIMITS.sampledBytes`. */
  readonly start: Buffer;
}

/** Undefined for a folder, and for a file that git ignores or that lies outside the repository. */
export type SampleListed = (path: RepoPath) => FileSample | undefined;

export interface LinkedFiles {
  /** Copied as they are. No SVG is among them, since one with an address of its own could run script. */
  readonly copied: ReadonlyMap<RepoPath, FileSample>;
  /** The SVGs that a link leads to. Each has a page that shows it as an image. */
  readonly drawings: ReadonlySet<RepoPath>;
  /** Why a file of a kind that the site holds is left out, such as "larger than 100 MB". */
  readonly withheld: ReadonlyMap<RepoPath, string>;
}

/** A host that does not know a file's ending lets the browser guess, which takes such a start for a page. */
const STARTS_WITH_A_TAG = /^\s*</;

/** The files that pages name, and that the site may hold. */
export function linkedPaths({ targets }: Model): RepoPath[] {
  const paths = new Set<RepoPath>();
  for (const ofFile of targets.values())
    for (const target of ofFile) if (target.kind === "picture" || target.kind === "file") paths.add(target.path);
  return [...paths].filter((path) => isAttachment(path) || isPlainText(path));
}

function looksSecret(path: RepoPath, real: RepoPath, text: string): boolean {
  if (isSecretFile(path, text) || isSecretFile(real, text)) return true;
  return !isPicture(real) && findShapes(text).length > 0;
}

function whyWithheld(path: RepoPath, { real, size, start }: FileSample): string | undefined {
  const text = start.toString();
  const limit = isSvg(path) ? LIMITS.embeddedPictureBytes : LIMITS.copiedFileBytes;
  if (pointedHash(start)) return "not fetched from Git LFS";
  if (size > limit) return `larger than ${inMegabytes(limit)}`;
  if (looksSecret(path, real, text)) return "may hold a secret";
  const mayPassForPage = !isSvg(path) && !isPlainText(path) && STARTS_WITH_A_TAG.test(text);
  return mayPassForPage ? "holds HTML or XML" : undefined;
}

/** An SVG that is only shown within a page needs no page of its own. */
function linkedDrawings({ byPath, targets }: Model): RepoPath[] {
  return [...byPath.values()].flatMap(proseOf).flatMap(({ path, links }) => {
    const followed = targets.get(path)?.filter((_, at) => links[at]?.kind === "link" || links[at]?.kind === "wiki");
    return followed?.flatMap((target) => (target.kind === "picture" && isSvg(target.path) ? target.path : [])) ?? [];
  });
}

export function chooseLinkedFiles(model: Model, sampleListed: SampleListed): LinkedFiles {
  const named = linkedPaths(model);
  const linked = named.filter((path) => !model.sourceUrl || isAttachment(path));
  const evidence = [...model.evidenceFiles.keys()].filter(isPicture);
  const copied = new Map<RepoPath, FileSample>();
  const withheld = new Map<RepoPath, string>();
  for (const path of unique([...linked, ...evidence]).sort()) {
    const sample = sampleListed(path);
    if (!sample) continue;
    const reason = whyWithheld(path, sample);
    if (reason) withheld.set(path, reason);
    else if (!isSvg(path)) copied.set(path, sample);
  }
  const drawings = named.some(isSvg) ? linkedDrawings(model).filter((path) => !withheld.has(path)) : [];
  return { copied, withheld, drawings: new Set(drawings.sort()) };
}
