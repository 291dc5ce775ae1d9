// Reads one task's folder, and nothing else.
import { childPath, isMarkdown } from "../model/paths.js";
import type { Source } from "../model/source.js";
import type { Task } from "../model/task.js";
import { isTaskSource, type TaskFolder } from "../model/task-folder.js";
import { decode } from "../parse/source.js";
import { parseTaskRecords } from "../parse/task-records.js";
import { readSource } from "../repo/files.js";
import { listFilesBelow } from "../repo/task-folders.js";

/** The folder's sources by their names within it. */
export function readTaskSources(
  root: string,
  folder: TaskFolder,
  wanted: (name: string) => boolean = () => true,
): Map<string, Source> {
  const names = listFilesBelow(root, folder.path).filter((name) => isTaskSource(name) && wanted(name));
  const sources = new Map<string, Source>();
  for (const name of names) {
    const file = readSource(root, childPath(folder.path, name));
    if (file) sources.set(name, decode(file));
  }
  return sources;
}

/** A task's records, without its Markdown. */
export function readTask(
  root: string,
  folder: TaskFolder,
  wanted = (name: string): boolean => !isMarkdown(name),
): Task {
  return parseTaskRecords(folder, readTaskSources(root, folder, wanted));
}
