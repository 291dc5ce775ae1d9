// Resolves a task's links for its report, which holds that task and its pictures and nothing else.
import { classifyUrl } from "../../markdown/urls.js";
import { noteAnchor } from "../../model/anchors.js";
import { isPicture, type RepoPath } from "../../model/paths.js";
import type { Link, LinkTarget, Prose } from "../../model/prose.js";
import type { Task } from "../../model/task.js";
import { followMove } from "../../model/task-folder.js";
import { candidatePaths, splitUrl } from "../../validate/link-paths.js";

function resolveWithin(task: Task, prose: Prose, link: Link): LinkTarget {
  if (link.kind === "wiki") return { kind: "unavailable", broken: false, reason: "Not in this report" };
  if (classifyUrl(link.url) !== "local") return { kind: "remote", url: link.url };
  const { written, fragment } = splitUrl(link.url);
  const [named] = written ? candidatePaths(prose.path, written) : [prose.path];
  if (named === undefined) return { kind: "unavailable", broken: false, reason: "Outside this repository" };
  const path = followMove(named, (id) => (id === task.id ? task.path : undefined));
  const note = task.notes.find((other) => other.path === path);
  if (!note) {
    const isShownPicture = link.kind !== "link" && isPicture(path);
    return isShownPicture ? { kind: "picture", path } : { kind: "file", path, fragment };
  }
  const found = note.anchors.find((name) => name === fragment || name === fragment.toLowerCase());
  const anchor = found ? note.anchorPrefix + found : noteAnchor(note);
  return { kind: "entry", path: task.path, anchor };
}

export function resolveTaskLinks(task: Task): Map<RepoPath, LinkTarget[]> {
  return new Map(task.notes.map((prose) => [prose.path, prose.links.map((link) => resolveWithin(task, prose, link))]));
}
