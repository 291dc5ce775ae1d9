// Tells the logs that a site takes nothing from but their names. A program may write to one many times a second.
import { PLANE, type RepoPath } from "../../model/paths.js";
import { lazy } from "../../model/plain-data.js";
import { linkedPaths } from "../../render/site/linked-files.js";
import { realPath, statSource } from "../../repo/files.js";
import type { Loaded } from "../load.js";
import type { Reads } from "../site/stamp.js";

/** With Vim's swap files. Other kinds may steer a build without being shown, so a change to any of them is built. */
const LOG_NAME = /(?:^|[/.])(?:log|txt|out|err|jsonl|ndjson|swp)$/i;

export function unusedLogTest(loaded: Loaded, reads: Reads): (path: RepoPath) => boolean {
  const { root, files, selected, model, symlinks, opened } = loaded;
  const unused = lazy(() => {
    const named = [...reads.keys(), ...linkedPaths(model), ...(symlinks?.keys() ?? [])];
    const followed = named.map((path) => realPath(root, path));
    const takenIn = selected.flatMap((unit) => [...unit.files, ...(unit.aliases?.flat() ?? [])]);
    const used = new Set([...named, ...followed, ...takenIn]);
    return new Set(files.filter((path) => !used.has(path)));
  });
  return (path) => {
    if (!LOG_NAME.test(path) || path.startsWith(`${PLANE}/`)) return false;
    const isStillThere = statSource(root, path) !== undefined;
    // What was read of a file is remembered, even after the last link to it has gone.
    return isStillThere && unused().has(path) && !opened.has(path);
  };
}
