// Writes a site to its folder. It removes only files that an earlier build listed, and overwrites no others.

import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../model/failure.js";
import { folderOf, SITE_MANIFEST } from "../model/paths.js";
import type { Progress } from "../model/progress.js";
import type { SiteFile } from "../render/site/page.js";
import { errorCode, listFolder, unlessAbsent, writablePath } from "../repo/files.js";
import { replaceFile, temporaryBeside } from "../repo/replace-file.js";
import type { Helper, Write } from "./helper.js";

const MANIFEST_VERSION = 1;
const BATCH_FILES = 32;
/** How far drawing may run ahead of writing. */
const BATCHES_AHEAD = 60;
const SAFE_PATH = /^(?![./])(?!.*\/[./])[^\\:]+$/;
const CHOOSE_ANOTHER = "Choose an empty or new folder with --out, or move those files away.";

function readManifest(out: string): string[] | undefined {
  const text = unlessAbsent(() => readFileSync(writablePath(out, SITE_MANIFEST), "utf8"));
  if (text === undefined) return undefined;
  let fault = "is damaged";
  try {
    const { version, files } = JSON.parse(text);
    if (version > MANIFEST_VERSION)
      fault = `has version ${version}, and this release reads version ${MANIFEST_VERSION}`;
    if (version === MANIFEST_VERSION && files.every((path: string) => SAFE_PATH.test(path))) return files;
  } catch {
    // Reported below, like one that parses but is not ours.
  }
  throw new Failure(
    "usage",
    `${join(out, SITE_MANIFEST)} ${fault}, so it is not known which files are ours.`,
    "Remove the folder and build again.",
  );
}

function writeManifest(out: string, files: Iterable<string>): void {
  const manifest = { version: MANIFEST_VERSION, files: [...files].sort() };
  replaceFile(join(out, SITE_MANIFEST), `${JSON.stringify(manifest, null, 1)}\n`);
}

/** The files of the earlier build in `out`. Throws if the folder holds something else instead. */
export function claimFolder(out: string): Set<string> {
  if (unlessAbsent(() => statSync(out))?.isDirectory() === false)
    throw new Failure("usage", `${out} is a file.`, "Name a folder with --out.");
  const earlier = readManifest(out);
  const other = earlier
    ? undefined
    : listFolder(out).find(({ name }) => !name.startsWith(SITE_MANIFEST) && name !== ".DS_Store");
  if (other)
    throw new Failure(
      "usage",
      `${out} holds files that casefile did not write, such as ${other.name}.`,
      CHOOSE_ANOTHER,
    );
  return new Set(earlier);
}

function remove(out: string, path: string): void {
  rmSync(join(writablePath(out, folderOf(path)), path.slice(path.lastIndexOf("/") + 1)), { force: true });
  for (
    let folder = folderOf(path);
    folder && existsSync(join(out, folder)) && listFolder(join(out, folder)).length === 0;
    folder = folderOf(folder)
  )
    rmdirSync(join(out, folder));
}

/** Where letter case is ignored, a page that was renamed finds its own stale file in its place. */
function findForeign(out: string, added: readonly string[], stale: readonly string[]): string | undefined {
  const inode = (path: string) => lstatSync(join(out, path), { throwIfNoEntry: false, bigint: true })?.ino;
  const harmless = new Set([undefined, ...stale.map(inode)]);
  return added.find((path) => !harmless.has(inode(path)));
}

/** The temporary files of builds that were killed. */
function leftovers(out: string): string[] {
  return listFolder(out).flatMap(({ name }) => {
    const owner =
      name.startsWith(SITE_MANIFEST) && /^\.(\d+)\.[\da-f-]{36}$/.exec(name.slice(SITE_MANIFEST.length))?.[1];
    try {
      if (owner) process.kill(Number(owner), 0);
      return [];
    } catch (error) {
      return errorCode(error) === "ESRCH" ? name : [];
    }
  });
}

export function emptySite(out: string): void {
  for (const path of [...claimFolder(out), ...leftovers(out)]) remove(out, path);
}

/** Writes `files` in place of the earlier files that `replaces` names. The promise is of how many had changed. */
export async function writeSite(
  out: string,
  files: readonly SiteFile[],
  replaces: (path: string) => boolean,
  helper: Helper,
  progress?: Progress,
): Promise<{ written: Promise<number>; removed: number }> {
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
  if (added.length + stale.length > 0)
    writeManifest(out, [...wanted, ...[...earlier].filter((path) => !replaces(path))]);
  for (const folder of new Set([...wanted].map(folderOf))) mkdirSync(writablePath(out, folder), { recursive: true });
  const temporary = temporaryBeside(join(out, SITE_MANIFEST));
  const counts: Promise<number>[] = [];
  for (let at = 0; at < files.length; at += BATCH_FILES) {
    const batch = files.slice(at, at + BATCH_FILES);
    const writes = batch.map(({ path, content }): Write => [`${out}/${path}`, content(), earlier.has(path)]);
    counts.push(helper.run("write", { writes, temporary }));
    await counts.at(-BATCHES_AHEAD);
    progress?.("Writing", at + batch.length, files.length);
  }
  const written = Promise.all(counts).then((all) => all.reduce((sum, count) => sum + count, 0));
  written.catch(() => undefined);
  return { written, removed: stale.length };
}
