// The one writer of files that we answer for: adapters, starter files and skills.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { parseManifest, writeManifest } from "../../adapters/manifest.js";
import { type Found, reconcile, type Step, writes } from "../../adapters/reconcile.js";
import type { ManifestEntry, Wanted } from "../../model/manifest.js";
import { folderOf, type RepoPath } from "../../model/paths.js";
import { contentHashes } from "../../parse/source.js";
import { readRegularFile, unlessAbsent } from "../../repo/files.js";
import { removeFile, writeFile } from "../disk/write.js";

export interface Plan {
  readonly manifest: RepoPath;
  readonly steps: readonly Step[];
  /** The entries of other commands. */
  readonly others: readonly ManifestEntry[];
}

function look(root: string, path: RepoPath): Found {
  let existing = path;
  const statsOf = (name: string) => unlessAbsent(() => lstatSync(join(root, name)));
  while (existing && !statsOf(existing)) existing = folderOf(existing);
  if (existing === path) return readRegularFile(root, path) ?? "link";
  for (let folder = existing; folder; folder = folderOf(folder)) if (!statsOf(folder)?.isDirectory()) return "link";
  return undefined;
}

export const readManifest = (root: string, manifest: RepoPath): ManifestEntry[] =>
  parseManifest(manifest, readRegularFile(root, manifest));

export function planFiles(
  root: string,
  manifest: RepoPath,
  command: string,
  wanted: ReadonlyMap<RepoPath, Wanted>,
  owns = (entry: ManifestEntry) => entry.command === command,
): Plan {
  const entries = readManifest(root, manifest);
  const steps = reconcile(wanted, entries.filter(owns), (path) => look(root, path), command);
  const recorded = new Set(steps.flatMap(({ entry }) => entry?.path ?? []));
  return { manifest, steps, others: entries.filter((entry) => !owns(entry) && !recorded.has(entry.path)) };
}

/** The manifest as the plan leaves it, and whether that is as it stands. */
export function manifestAfter(root: string, { manifest, steps, others }: Plan): { content?: Buffer; changes: boolean } {
  const entries = [...others, ...steps.flatMap(({ entry }) => entry ?? [])];
  const [now, content] = [readRegularFile(root, manifest), entries.length > 0 ? writeManifest(entries) : undefined];
  return { content, changes: (now && contentHashes(now)[0]) !== (content && contentHashes(content)[0]) };
}

/** The manifest goes last. If the command is cut short, the next finds the files as it wants them and records that. */
export function applyPlan(root: string, plan: Plan): void {
  for (const { path, before, after, wanted } of plan.steps.filter(writes)) {
    if (!after) removeFile(root, path);
    else {
      // A checkout that converts line ends keeps them converted.
      const converted = wanted && before?.includes("\r\n") && !after.includes("\r") && !after.includes(0);
      const content = converted ? Buffer.from(after.toString("latin1").replaceAll("\n", "\r\n"), "latin1") : after;
      writeFile(root, path, content, wanted?.executable ? 0o777 : undefined);
    }
  }
  const { content, changes } = manifestAfter(root, plan);
  if (changes && content) writeFile(root, plan.manifest, content);
  else if (changes) removeFile(root, plan.manifest);
}
