// The active tasks whose contracts allow a file.
import { folderOf, foldersAround, type RepoPath } from "../../../model/paths.js";
import { groupBy, rememberFor, unique } from "../../../model/plain-data.js";
import { fixedStartOf } from "../../../validate/path-patterns.js";
import { patternsOf, readScope } from "../../../validate/scope.js";
import type { Work, WorkItem } from "../tasks/work.js";

/** By the folders that their targets lie in, so that a file is not held against every contract. */
const scopesByFolder = rememberFor(({ tasks }: Work) => {
  const active = tasks.filter(({ phase }) => phase === "active");
  const placed = active.flatMap((item) => {
    const scope = readScope(item.task.contract);
    const folders = patternsOf(scope.targets).map((pattern) => folderOf(fixedStartOf(pattern)));
    return unique(folders).map((folder) => ({ folder, item, scope }));
  });
  return groupBy(placed, ({ folder }) => folder);
});

/** The one with the nearest target comes first. */
export function activeTasksAllowing(work: Work, path: RepoPath): WorkItem[] {
  const near = foldersAround(path.normalize("NFC")).flatMap((folder) => scopesByFolder(work).get(folder) ?? []);
  return unique(near.filter(({ scope }) => scope.permission(path) === "allowed").map(({ item }) => item));
}
