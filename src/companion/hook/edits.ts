// What a tool's hook is told, as the files that are about to be edited. Each tool has its own spelling of it.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { groupBy } from "../../model/collections.js";
import type { RepoPath } from "../../model/paths.js";
import { pathWithin } from "../../repo/files.js";
import { findRoot } from "../../repo/root.js";

type Loose = Record<string, unknown>;

const EDITING_TOOL = /edit|write|create|replace|patch|delete/i;
const PATH_KEYS = ["file_path", "filePath", "notebook_path", "path"];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm;

function loosely(value: unknown): Loose {
  try {
    return Object(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return { command: value };
  }
}

/** Where a write would land, links followed, though the file and its folders may not exist yet. */
const landing = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync.native(path) : join(landing(dirname(path)), basename(path));

function nearestFolder(path: string): string {
  return existsSync(dirname(path)) ? dirname(path) : nearestFolder(dirname(path));
}

/** The paths by the root of their plane. Those in no plane are left out. */
export function readEdits(input: string): { edits: Map<string, RepoPath[]>; wantsJson: boolean } {
  const event = loosely(input);
  const args = loosely(event.tool_input ?? event.toolArgs);
  const tool = String(event.tool_name ?? event.toolName);
  const patch = /patch/i.test(tool) ? [args.command, args.input, args.patch].flat().join("\n") : "";
  const named = [...PATH_KEYS.map((key) => args[key]), ...[...patch.matchAll(PATCHED_FILE)].map(([, path]) => path)];
  const placed = (EDITING_TOOL.test(tool) ? named : []).flatMap((name) => {
    const absolute = typeof name === "string" ? landing(resolve(String(event.cwd ?? "."), name)) : undefined;
    const root = absolute ? findRoot(nearestFolder(absolute)) : undefined;
    const path = root?.hasPlane ? pathWithin(root.folder, absolute ?? "") : undefined;
    return root && path ? { root: root.folder, path } : [];
  });
  const edits = new Map(
    [...groupBy(placed, ({ root }) => root)].map(([root, all]) => [root, all.map(({ path }) => path)]),
  );
  return { edits, wantsJson: "toolName" in event };
}
