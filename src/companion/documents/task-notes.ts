// A task in the archive lies one folder deeper. This keeps the links that lead out of its notes right, on a forge too.

import { classifyUrl } from "../../markdown/urls.js";
import { childPath, folderOf, isMarkdown, type RepoPath, resolvePath } from "../../model/paths.js";
import type { Link } from "../../model/prose.js";
import type { Source } from "../../model/source.js";
import { followMove, type TaskFolder } from "../../model/task-folder.js";
import { readTaskSources } from "../../project/task-sources.js";
import { readRegularFile, realPath } from "../../repo/files.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { relativeLink } from "../../validate/link-paths.js";
import { writeFile } from "../disk/write.js";
import { applyEdits } from "./edits.js";

const depthOf = (path: string): number => path.split("/").length;

async function diagramLinks(name: string, source: Source): Promise<Link[]> {
  if (!/mermaid/i.test(source.text)) return [];
  const { parseNotes } = await import("../../parse/task.js");
  const [note] = await parseNotes(new Map([[name, source]]), false);
  return note?.prose.links.filter(({ inDiagram, url }) => inDiagram && classifyUrl(url) === "local") ?? [];
}

/**
 * Call it just before the folder moves. Only a link that leads to something from here is rewritten, so a second
 * call, after a kill, leaves the links that the first one wrote.
 */
export async function relinkNotes(root: string, task: TaskFolder, destination: string): Promise<void> {
  if (depthOf(task.path) === depthOf(destination)) return;
  const notes = [...readTaskSources(root, task, isMarkdown)].filter(([, { text }]) => text.includes("../"));
  if (notes.length === 0) return;
  const { linkEdits } = await import("./link-spans.js");
  const folders = new Map(listTaskFolders(root).map(({ id, path }) => [id, path]));
  const exists = (path: string): boolean => realPath(root, path) !== undefined;

  function renew(name: string, written: string): string | undefined {
    // A link to a task beside this one, or within this one, reads the same at any depth.
    const leavesSiblings = resolvePath(folderOf(childPath(task.id, name)), written) === undefined;
    const named = resolvePath(folderOf(childPath(task.path, name)), written);
    if (!leavesSiblings || named === undefined) return undefined;
    const target = followMove(named, (id) => folders.get(id));
    if (!exists(target) && !exists(`${target.replace(/\.html$/, "")}.md`)) return undefined;
    const targetAfter = followMove(target, (id) => (id === task.id ? (destination as RepoPath) : undefined));
    const link = relativeLink(childPath(destination, name), targetAfter);
    return written.endsWith("/") ? `${link}/` : link;
  }

  for (const [name, source] of notes) {
    const { path, text } = source;
    const edits = await linkEdits(path, text, (written) => renew(name, written), await diagramLinks(name, source));
    const bytes = readRegularFile(root, path);
    if (bytes && edits.length > 0) writeFile(root, path, applyEdits(bytes, edits));
  }
}
