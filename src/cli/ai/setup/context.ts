// `ai context`, for a task or for a path.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { rulesMarkdown } from "../../../companion/agents/rules-markdown.js";
import { openPlane } from "../../../companion/open.js";
import { asLoggedRules, rulesOfTask } from "../../../companion/tasks/pinned-rules.js";
import { resolveTask } from "../../../project/resolve-task.js";
import { readTask } from "../../../project/task-sources.js";
import { listTaskFolders } from "../../../repo/task-folders.js";
import type { Outcome } from "../../command.js";
import { say, sayText } from "../../terminal.js";
import { typedPath } from "../typed-path.js";
import type { Call } from "./commands.js";

function printContext(subject: string, view: Awaited<ReturnType<typeof rulesOfTask>>, brief: boolean): void {
  say(`# Context of ${subject}`, view.fixedAt && `, as fixed when it started (${view.fixedAt})`);
  say();
  sayText(rulesMarkdown(view, !brief) || "No rule, decision or sensor applies.");
}

export async function runContext({ directory, args: [typed], options }: Call<"context">): Promise<Outcome> {
  const plane = openPlane(directory);
  const folders = listTaskFolders(plane.folder);
  const stats = statSync(resolve(directory, typed), { throwIfNoEntry: false });
  const isTaskId = folders.some(({ id }) => id === typed);
  // A file that is yet to be written has rules too.
  const looksLikePath = stats !== undefined || /[./\\]/.test(typed);
  if (isTaskId || !looksLikePath) {
    const task = readTask(plane.folder, await resolveTask(plane, folders, typed));
    const view = await rulesOfTask(plane, task);
    return { data: { task: task.id, ...view }, print: () => printContext(task.id, view, options.brief) };
  }
  const path = typedPath(plane.folder, directory, typed);
  const isFolder = stats ? stats.isDirectory() : typed.endsWith("/");
  const { findApplicableRules, pathSubject } = await import("../../../companion/agents/applicable-rules.js");
  const subject = pathSubject(path, isFolder, options.phase?.toLowerCase());
  const view = asLoggedRules(await findApplicableRules(plane, subject));
  return { data: { path, ...view }, print: () => printContext(path || ".", view, options.brief) };
}
