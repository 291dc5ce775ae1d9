import { statSync } from "node:fs";
import { resolve } from "node:path";
import { pathSubject, resolveContext } from "../../companion/agents/applicable-rules.js";
import { contextText } from "../../companion/agents/rules-markdown.js";
import { openPlane } from "../../companion/open.js";
import { contextOf, viewOf } from "../../companion/tasks/pinned-rules.js";
import type { RepoPath } from "../../model/paths.js";
import { readTask } from "../../project/task-sources.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import type { Invocation, Outcome } from "../command.js";
import { say, sayText } from "../terminal.js";
import { typedPath } from "./typed-path.js";

export default async function run({
  directory,
  args: [typed = ""],
  options,
}: Invocation<{ brief?: boolean; phase?: string }>): Promise<Outcome> {
  const plane = openPlane(directory);
  const folders = listTaskFolders(plane.folder);
  const stats = statSync(resolve(directory, typed), { throwIfNoEntry: false });
  // A file that is yet to be written has rules too.
  const isPath = !folders.some(({ id }) => id === typed) && (stats || /[./\\]/.test(typed));
  const path = isPath ? typedPath(plane.folder, directory, typed) : undefined;
  const task = path === undefined ? readTask(plane.folder, findTaskFolder(folders, typed)) : undefined;
  const view = task
    ? await contextOf(plane, task)
    : viewOf(
        await resolveContext(
          plane,
          pathSubject(path as RepoPath, stats?.isDirectory() ?? typed.endsWith("/"), options.phase?.toLowerCase()),
        ),
      );
  return {
    data: { task: task?.id, path, ...view },
    print() {
      say(`# Context of ${task?.id ?? (path || ".")}`, view.fixedAt && `, as fixed when it started (${view.fixedAt})`);
      say();
      sayText(contextText(view, !options.brief) || "No rule, decision or sensor applies.");
    },
  };
}
