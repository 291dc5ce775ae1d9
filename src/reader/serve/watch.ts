// Watches the repository, less what git ignores, and runs one rebuild at a time.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FSWatcher, watch } from "chokidar";
import { foldersAround, isPage, type RepoPath } from "../../model/paths.js";
import { pathWithin } from "../../repo/files.js";
import { gitRuleFiles, ignoredPaths } from "./unwatched.js";

const NEVER_WATCHED =
  /(?:^|\/)(?:\.git|node_modules|_site|\.ai\/\.local\/(?!usage\.json$|config\.yaml$)[^/]+|\.ai\/_reports)(?:\/|$)/;
/** An editor's save is several events in a row. */
const SETTLE_MILLISECONDS = 15;
const WATCHING = { ignoreInitial: true, followSymlinks: false, ignorePermissionErrors: true, atomic: false };
/** Stands for a change that names no file in the repository. */
const ANYWHERE = "" as RepoPath;

export interface Rebuilder {
  /** `changed` is all that has changed. It is empty, or holds an empty path, where that is not known. */
  rebuild(changed: readonly RepoPath[]): Promise<void>;
  /** Whether the last build parsed this file. A change to one cannot alter what is to be watched. */
  isSource(path: RepoPath): boolean;
  isUnusedLog(path: RepoPath): boolean;
  warn(error: Error): void;
}

/** Resolves once changes are being seen. It gives a way to wait until those seen so far have been built. */
export async function watchProject(root: string, rebuilder: Rebuilder): Promise<() => Promise<void>> {
  let ignored = await ignoredPaths(root);
  let watchers: FSWatcher[] = [];
  const changed = new Set<RepoPath>();
  /** Whether a watcher has failed, so that more may have changed than was seen. */
  let mayMissChanges = false;

  function warn(error: unknown): void {
    mayMissChanges = true;
    rebuilder.warn(error as Error);
  }

  function isIgnored(path: RepoPath): boolean {
    return NEVER_WATCHED.test(path) || [path, ...foldersAround(path)].some((step) => ignored.has(step));
  }

  function notice(path: RepoPath): void {
    if (isIgnored(path)) return;
    if (changed.size === 0) work = work.then(takeChanges).catch(warn);
    changed.add(path);
  }

  async function watchAnew(): Promise<void> {
    await Promise.all(watchers.map((watcher) => watcher.close()));
    const inRepository = (absolute: string): RepoPath => pathWithin(root, absolute) ?? ANYWHERE;
    const ruleFiles = await gitRuleFiles(root);
    const ofFiles = watch(root, { ...WATCHING, ignored: (absolute) => isIgnored(inRepository(absolute)) });
    ofFiles.on("all", (_event, absolute) => notice(inRepository(absolute)));
    // Chokidar drops a change that closely follows another; the system's raw events hold them all.
    ofFiles.on("raw", (_event, name, details) => {
      const { watchedPath = root } = details as { watchedPath?: string };
      const watched = inRepository(watchedPath);
      // An event of a watched file gives that file's own name.
      notice(rebuilder.isSource(watched) && isPage(watched) ? watched : inRepository(join(watchedPath, name ?? "")));
    });
    watchers = [ofFiles];
    if (ruleFiles.length > 0) watchers.push(watch(ruleFiles, WATCHING).on("raw", () => notice(ANYWHERE)));
    for (const watcher of watchers) watcher.on("error", warn);
    await Promise.allSettled(watchers.map((watcher) => once(watcher, "ready")));
    // This takes in any edit made while the watchers were starting.
    await rebuilder.rebuild([]);
  }

  async function askGitAgain(): Promise<void> {
    const earlier = [...ignored];
    ignored = await ignoredPaths(root);
    const isReleased = (path: RepoPath): boolean => !isIgnored(path) && existsSync(join(root, path));
    // A watcher never looks again at what it has passed over.
    if (earlier.some(isReleased)) await watchAnew();
  }

  async function takeChanges(): Promise<void> {
    await sleep(SETTLE_MILLISECONDS);
    const paths = [...changed].filter((path) => !rebuilder.isUnusedLog(path));
    changed.clear();
    if (paths.length === 0) return;
    await rebuilder.rebuild(mayMissChanges ? [...paths, ANYWHERE] : paths);
    // A build lists the files itself, so it need not wait for this.
    if (!paths.every(rebuilder.isSource)) await askGitAgain();
  }

  let work = watchAnew();
  await work;
  return () => work;
}
