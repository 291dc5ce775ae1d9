// Writes a site to its folder. It removes only files that an earlier build listed, and overwrites no others.

import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../model/attempt.js";
import { Failure } from "../../model/failure.js";
import { baseName, folderOf, SITE_MANIFEST } from "../../model/paths.js";
import type { Progress } from "../../model/progress.js";
import type { SiteFile } from "../../render/site/page.js";
import { errorCode, listFolder, unlessAbsent, writablePath } from "../../repo/files.js";
import { whenReleased } from "../../repo/held-files.js";
import { replaceFile, temporaryBeside } from "../../repo/replace-file.js";
import type { Helper } from "./helper.js";
import type { WrittenFile } from "./write-files.js";

const MANIFEST_VERSION = 1;
const BATCH_FILES = 32;
/** How far drawing may run ahead of writing. */
const BATCHES_AHEAD = 60;
/** It stays inside the site: it is relative, no segment starts with a dot, and it has no drive or backslash. */
const SAFE_PATH = /^(?![./])(?!.*\/[./])[^\\:]+$/;
/** What follows the manifest's name in that of a temporary file: the writer's process id, and a random id. */
const TEMPORARY_ENDING = /^\.(\d+)\.[\da-f-]{36}$/;
/** What a host, git or the system keeps in a folder that is otherwise empty. No file of a site has such a name. */
const HOUSEKEEPING = new Set([".nojekyll", "CNAME", ".git", ".gitattributes", ".gitignore", ".gitkeep", ".DS_Store"]);
const CHOOSE_ANOTHER = "Choose an empty or new folder with --out, or move those files away.";

function readManifest(out: string): string[] | undefined {
  const text = unlessAbsent(() => readFileSync(writablePath(out, SITE_MANIFEST), "utf8"));
  if (text === undefined) return undefined;
  const { version, files } = attempt(() => JSON.parse(text)) ?? {};
  const isSound = Array.isArray(files) && files.every((path) => typeof path === "string" && SAFE_PATH.test(path));
  if (version === MANIFEST_VERSION && isSound) return files;
  const isNewer = typeof version === "number" && version > MANIFEST_VERSION;
  const fault = isNewer ? `has version ${version}, and this release reads version ${MANIFEST_VERSION}` : "is damaged";
  const message = `${join(out, SITE_MANIFEST)} ${fault}, so it is not known which files are ours.`;
  throw new Failure("usage", message, "Remove the folder and build again.");
}

function writeManifest(out: string, files: Iterable<string>): void {
  const manifest = { version: MANIFEST_VERSION, files: [...files].sort() };
  replaceFile(join(out, SITE_MANIFEST), `${JSON.stringify(manifest, null, 1)}\n`);
}

/** The files of the earlier build in `out`. Throws if the folder holds something else instead. */
export function claimFolder(out: string): Set<string> {
  const stats = unlessAbsent(() => statSync(out));
  if (stats && !stats.isDirectory()) throw new Failure("usage", `${out} is a file.`, "Name a folder with --out.");
  const earlier = readManifest(out);
  if (earlier) return new Set(earlier);
  const other = listFolder(out).find(({ name }) => !name.startsWith(SITE_MANIFEST) && !HOUSEKEEPING.has(name));
  if (!other) return new Set();
  throw new Failure("usage", `${out} holds files that casefile did not write, such as ${other.name}.`, CHOOSE_ANOTHER);
}

const isEmptyFolder = (absolute: string): boolean => existsSync(absolute) && listFolder(absolute).length === 0;

/** Removes a file, and the folders that this leaves empty. */
function remove(out: string, path: string): void {
  let folder = folderOf(path);
  whenReleased(() => rmSync(join(writablePath(out, folder), baseName(path)), { force: true }));
  while (folder && isEmptyFolder(join(out, folder))) {
    whenReleased(() => rmdirSync(join(out, folder)));
    folder = folderOf(folder);
  }
}

/**
 * A new page's place that someone else's file has taken. Files are told apart by inode: where letter case is ignored,
 * a page that was renamed finds its own stale file in its place.
 */
function findForeign(out: string, added: readonly string[], stale: readonly string[]): string | undefined {
  const inode = (path: string) => lstatSync(join(out, path), { throwIfNoEntry: false, bigint: true })?.ino;
  const harmless = new Set([undefined, ...stale.map(inode)]);
  return added.find((path) => !harmless.has(inode(path)));
}

function hasEnded(processId: number): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    process.kill(processId, 0);
    return false;
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}

function isLeftover(name: string): boolean {
  if (!name.startsWith(SITE_MANIFEST)) return false;
  const writer = TEMPORARY_ENDING.exec(name.slice(SITE_MANIFEST.length))?.[1];
  return writer !== undefined && hasEnded(Number(writer));
}

/** The temporary files of builds that were killed. */
function leftovers(out: string): string[] {
  const names = listFolder(out).map(({ name }) => name);
  return names.filter(isLeftover);
}

export interface FileToPlace extends SiteFile {
  /** Its signature on the disk, if it is known to be right as it stands. It is then not drawn. */
  readonly keptAs?: string;
}

/** The size, times and inode of each file, by its path in the site. */
export type Signatures = ReadonlyMap<string, string | undefined>;

export interface SiteChanges {
  readonly drawn: number;
  readonly written: number;
  readonly removed: number;
  readonly signatures: Signatures;
}

export function emptySite(out: string): void {
  for (const path of [...claimFolder(out), ...leftovers(out)]) remove(out, path);
}

/** Removes the earlier files that `replaces` names and `files` lacks, and lists the new ones. Gives what was there. */
function makeRoom(out: string, files: readonly SiteFile[], replaces: (path: string) => boolean) {
  const earlier = claimFolder(out);
  const wanted = new Set<string>(files.map(({ path }) => path));
  const added = [...wanted].filter((path) => !earlier.has(path));
  const stale = [...earlier].filter((path) => replaces(path) && !wanted.has(path));
  const foreign = earlier.size > 0 ? findForeign(out, added, stale) : undefined;
  if (foreign)
    throw new Failure("usage", `${join(out, foreign)} is in the way, and casefile did not write it.`, CHOOSE_ANOTHER);
  for (const path of [...stale, ...leftovers(out)]) remove(out, path);

  // The list goes first, so that a build that is cut short leaves no file unaccounted for.
  mkdirSync(out, { recursive: true });
  const kept = [...earlier].filter((path) => !replaces(path));
  if (added.length > 0 || stale.length > 0) writeManifest(out, [...wanted, ...kept]);
  for (const folder of new Set([...wanted].map(folderOf))) mkdirSync(writablePath(out, folder), { recursive: true });
  return { earlier, removed: stale.length };
}

/**
 * Writes `files` in place of the earlier files that `replaces` names. It returns once all are drawn, and gives a way to
 * wait until the helper has caught up.
 */
export async function writeSite(
  out: string,
  files: readonly FileToPlace[],
  replaces: (path: string) => boolean,
  helper: Helper,
  progress?: Progress,
): Promise<() => Promise<SiteChanges>> {
  const { earlier, removed } = makeRoom(out, files, replaces);
  const temporary = temporaryBeside(join(out, SITE_MANIFEST));
  const toDraw = files.filter(({ keptAs }) => keptAs === undefined);
  const batches: Promise<WrittenFile[]>[] = [];
  for (let at = 0; at < toDraw.length; at += BATCH_FILES) {
    const batch = toDraw.slice(at, at + BATCH_FILES);
    const drawn = batch.map(({ path, content, original }) => ({
      path,
      content: original ?? content(),
      mayExist: earlier.has(path),
    }));
    batches.push(helper("write", { out, files: drawn, temporary }));
    await batches.at(-BATCHES_AHEAD);
    progress?.("Writing", at + batch.length, toDraw.length);
  }
  return async () => {
    const results = (await Promise.all(batches)).flat();
    const signatures = new Map(files.map(({ path, keptAs }) => [path, keptAs]));
    for (const { path, signature } of results) signatures.set(path, signature);
    const written = results.filter(({ hasChanged }) => hasChanged).length;
    return { drawn: toDraw.length, written, removed, signatures };
  };
}
