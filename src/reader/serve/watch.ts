// Watches the repository, less what git ignores, and runs one rebuild at a time.
import { once } from "node:events";
import { basename, join } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { PLANE } from "../../model/paths.js";
import { pathWithin } from "../../repo/files.js";
import { askGit, splitOutput } from "../../repo/git.js";
import { PRODUCTS_FOLDER } from "../../repo/root.js";

const NEVER_WATCHED =
  /(?:^|\/)(?:\.git|node_modules|_site|\.ai\/\.local\/(?!usage\.json$|config\.yaml$)[^/]+|\.ai\/_reports)(?:\/|$)/;
/** These are watched even where git ignores them: the plane, its local settings, and the nested products. */
const MAY_HOLD_SOURCES = new RegExp(`^(?:\\${PLANE}(?:/\\.local(?:/.*)?)?|${PRODUCTS_FOLDER}(?:/[^/]+)?)$`);
/** An editor's save is several events in a row. */
const SETTLE_MILLISECONDS = 15;

async function ignoredPaths(root: string): Promise<Set<string>> {
  const output = await askGit(root, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const paths = splitOutput(output ?? "").map((path) => path.replace(/\/$/, ""));
  return new Set(paths.filter((path) => path !== "." && !MAY_HOLD_SOURCES.test(path)));
}

async function startWatcher(
  root: string,
  onChange: (name: string) => void,
  warn: (error: Error) => void,
): Promise<FSWatcher> {
  const ignoredByGit = await ignoredPaths(root);
  const ignored = (absolute: string): boolean => {
    const path = pathWithin(root, absolute) ?? "";
    return NEVER_WATCHED.test(path) || ignoredByGit.has(path);
  };
  const watcher = watch(root, {
    ignored,
    ignoreInitial: true,
    followSymlinks: false,
    ignorePermissionErrors: true,
    atomic: false,
  });
  watcher.on("error", (error) => warn(error as Error));
  // Chokidar drops a change that closely follows another; the system's raw events hold them all.
  watcher.on("raw", (_event, name, details) => {
    const { watchedPath } = details as { watchedPath?: string };
    if (!watchedPath || !ignored(join(watchedPath, name ?? ""))) onChange(name ?? "");
  });
  watcher.on("all", (_event, path) => onChange(path));
  await once(watcher, "ready").catch(() => undefined);
  return watcher;
}

/** Resolves once changes are being seen. */
export async function watchProject(
  root: string,
  rebuild: () => Promise<void>,
  warn: (error: Error) => void,
): Promise<void> {
  let waiting = false;
  let rulesChanged = false;
  let work = Promise.resolve();
  let watcher = startWatcher(root, schedule, warn);

  function schedule(name: string): void {
    rulesChanged ||= basename(name) === ".gitignore";
    if (waiting) return;
    waiting = true;
    work = work.then(async () => {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS));
      waiting = false;
      // A watcher never looks again at a folder that it has passed over.
      if (rulesChanged) {
        rulesChanged = false;
        const old = await watcher;
        await old.close();
        watcher = startWatcher(root, schedule, warn);
        await watcher;
      }
      await rebuild();
    });
  }
  await watcher;
}
