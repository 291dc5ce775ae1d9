// Finds the files that an agent tool is about to edit, in the JSON that the tool sends to its hooks.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { RepoPath } from "../../model/paths.js";
import { pathWithin } from "../../repo/files.js";
import { findRoot } from "../../repo/root.js";

type JsonObject = Record<string, unknown>;

// Each agent tool has its own names for these. A new tool whose names are not among them needs them added here.
const EDITING_TOOL = /edit|write|create|replace|patch|delete/i;
const PATH_KEYS = ["file_path", "filePath", "notebook_path", "path"];
const PATCHED_FILE = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+?)\r?$/gm;

/** Arguments come as an object, as JSON in a string, or as the bare text of a patch. */
function asObject(value: unknown): JsonObject {
  try {
    return Object(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return { command: value };
  }
}

/** The paths as the tool wrote them. None if it is not about to edit anything. */
function namedPaths(event: JsonObject): string[] {
  const tool = String(event.tool_name ?? event.toolName);
  if (!EDITING_TOOL.test(tool)) return [];
  const args = asObject(event.tool_input ?? event.toolArgs);
  const paths = PATH_KEYS.map((key) => args[key]);
  if (/patch/i.test(tool)) {
    const patch = [args.command, args.input, args.patch].flat().join("\n");
    for (const [, path] of patch.matchAll(PATCHED_FILE)) paths.push(path);
  }
  return paths.filter((path) => typeof path === "string");
}

/** Where a write would land, links followed, though the file and its folders may not exist yet. */
function realDestination(path: string): string {
  const parent = dirname(path);
  if (existsSync(path) || parent === path) return realpathSync.native(path);
  return join(realDestination(parent), basename(path));
}

function nearestFolder(path: string): string {
  const parent = dirname(path);
  return existsSync(parent) ? parent : nearestFolder(parent);
}

/** The paths by the root of their plane. Those in no plane are left out. */
export function readEdits(input: string): { edits: Map<string, RepoPath[]>; wantsJson: boolean } {
  const event = asObject(input);
  const edits = new Map<string, RepoPath[]>();
  for (const name of namedPaths(event)) {
    const absolute = realDestination(resolve(String(event.cwd ?? "."), name));
    const { folder, hasPlane } = findRoot(nearestFolder(absolute));
    const path = pathWithin(folder, absolute);
    if (hasPlane && path) edits.set(folder, [...(edits.get(folder) ?? []), path]);
  }
  // Copilot, which spells the key this way, reads a refusal as JSON and not from the exit code.
  return { edits, wantsJson: "toolName" in event };
}
