// `ai archive`: moves a feature's finished tasks from done/ to one dated folder in archive/.
import { Failure } from "../../model/failure.js";
import { lastEvent, loggedPhase, TRANSITIONS } from "../../model/log.js";
import type { Task } from "../../model/task.js";
import { isFinished } from "../../model/task-folder.js";
import { sameName, slugOf, suggest } from "../../model/wording.js";
import { readTask } from "../../project/task-sources.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import { locked } from "../access.js";
import type { Plane } from "../open.js";
import { appendEvents, archiveBatch, moveTask, requirePhase } from "./record.js";

/** A feature's tasks, by its name in any spelling; else the one task with that id. */
function selectTasks(root: string, name: string): Task[] {
  const folders = listTaskFolders(root);
  const tasks = folders.filter(({ state }) => state !== "archive").map((folder) => readTask(root, folder));
  const ofFeature = tasks.filter(({ contract: { feature } }) => sameName(feature, name));
  if (ofFeature.length > 0) return ofFeature;
  if (folders.some(({ id }) => name && id.startsWith(name))) return [readTask(root, findTaskFolder(folders, name))];
  const features = tasks.flatMap(({ contract }) => contract.feature ?? []);
  throw new Failure(
    "usage",
    `No task outside the archive has the feature or id "${name}".`,
    suggest(name, features, "`ai tasks` lists them."),
  );
}

export function archiveTasks(
  plane: Plane,
  name: string,
  dryRun: boolean,
): Promise<{ batch: string; archived: string[]; left: string[] }> {
  return locked(plane, async () => {
    const root = plane.folder;
    const tasks = selectTasks(root, name);
    const done = tasks.filter(({ state }) => state === "done");
    if (done.length === 0)
      throw new Failure("refused", `"${name}" has no task in done/.`, "Finish one with `ai task done`.");
    // One with no log was finished before the plane kept any, and is only moved. So is one whose move was cut short.
    const toLog = done
      .filter(({ log }) => lastEvent(log, "started") ?? log.fault)
      .filter(({ log }) => loggedPhase(log) !== "archive");
    for (const task of toLog) requirePhase(task, TRANSITIONS.archived.from);
    const batch = archiveBatch(slugOf(done[0]?.contract.feature ?? name, "-") || "tasks");
    if (!dryRun) {
      for (const task of done) {
        if (toLog.includes(task)) appendEvents(root, task, [{ type: "archived" }]);
        await moveTask(root, task, batch);
      }
    }
    return {
      batch,
      archived: done.map(({ id }) => id),
      left: tasks.filter(({ state }) => !isFinished(state)).map(({ id }) => id),
    };
  });
}
