// `ai sync`, and `--import`, which moves what is in its way into the plane.

import { isSynced, wantedAdapters } from "../../adapters/from-work-tree.js";
import { NOTE_FOLDERS } from "../../adapters/guidance.js";
import type { Step } from "../../adapters/reconcile.js";
import { asText } from "../../gate/diff.js";
import { SYNC_COMMAND } from "../../model/manifest.js";
import { ADAPTER_MANIFEST, isMarkdown, PLANE, type RepoPath } from "../../model/paths.js";
import { parseGuidance } from "../../parse/guidance.js";
import { decode, sha256 } from "../../parse/source.js";
import type { Project } from "../../project/project.js";
import { readRegularFile, realPath } from "../../repo/files.js";
import { readIgnores } from "../../repo/ignored.js";
import { removeFile, writeFile } from "../disk/write.js";
import { type Plan, planFiles } from "./writer.js";

export const IMPORTED_FOLDER = `${PLANE}/imported`;
const OUR_LINE = /^(?:<!-- GENERATED FROM .*|@(?:\.\/)?AGENTS\.md\s*)$/;

export interface SyncPlan extends Plan {
  /** The sources that git ignores. The generated files are committed, so they take nothing from these. */
  readonly ignored: readonly RepoPath[];
}

const isNote = (path: RepoPath): boolean => NOTE_FOLDERS.some((folder) => path.startsWith(`${folder}/`));

export function planSync(project: Project): SyncPlan {
  const root = project.folder;
  const { isIgnored } = readIgnores(root, PLANE);
  const ignored = new Set<RepoPath>();
  const wanted = wantedAdapters(project, (path) => {
    if (!isIgnored(path)) return true;
    if (!isNote(path)) ignored.add(path);
    return false;
  });
  // Many teams have made CLAUDE.md a link to AGENTS.md, which does what ours would.
  for (const [path, { source }] of wanted) {
    const real = realPath(root, path);
    if (real && real !== path && wanted.get(real)?.source === source) wanted.delete(path);
  }
  const plan = planFiles(root, ADAPTER_MANIFEST, SYNC_COMMAND, wanted, isSynced);
  return { ...plan, ignored: [...ignored].sort() };
}

/** What the file says beyond what we would write. Of one that was never ours, that is all. */
function ownWords({ path, before, after, entry }: Step): string {
  const linesOf = (bytes: Buffer = Buffer.alloc(0)): string[] =>
    parseGuidance(decode({ path, bytes })).body.split("\n");
  const ours = new Set(entry ? linesOf(after).filter((line) => line.trim() && !/^\s*(?:```|~~~)/.test(line)) : []);
  const kept = linesOf(before)
    .filter((line) => !ours.has(line) && !OUR_LINE.test(line))
    .join("\n");
  return entry
    ? kept
        .replace(/^\s*(```|~~~).*\s*^\s*\1\s*$/gm, "")
        .replace(/\n{3,}/g, "\n\n")
        .trim()
    : kept.trim();
}

export interface Imported {
  readonly path: RepoPath;
  /** The source that has taken its words. */
  readonly into?: string;
  /** The file as it was, whole. */
  readonly kept: string;
}

/** The files in the way that git ignores. Importing one would move private words into a plane that is shared. */
export function privateFiles(root: string, { steps }: Plan): RepoPath[] {
  const inTheWay = steps.filter(({ action, before, wanted }) => action === "spare" && before && wanted);
  if (inTheWay.length === 0) return [];
  const { isIgnored, isHomeIgnored } = readIgnores(root, PLANE);
  return isHomeIgnored() ? [] : inTheWay.map(({ path }) => path).filter(isIgnored);
}

export function importFiles(root: string, plan: Plan): Imported[] {
  const withheld = privateFiles(root, plan);
  return plan.steps.flatMap((step) => {
    const { action, path, before, wanted } = step;
    if (action !== "spare" || !before || !wanted || withheld.includes(path)) return [];
    const kept = `${IMPORTED_FOLDER}/${path.replace(/^\./, "").replaceAll("/", "-")}.${sha256(before).slice(0, 8)}.orig`;
    writeFile(root, kept, before);
    const source = wanted.source as RepoPath;
    const isProse = isMarkdown(source) && !path.endsWith(".toml") && asText(before) !== undefined;
    const words = isProse ? ownWords(step) : "";
    const current = readRegularFile(root, source)?.toString() ?? "";
    const lineEnd = current.includes("\r\n") ? "\r\n" : "\n";
    const addition = words.replaceAll("\n", lineEnd);
    const isThere = `${lineEnd}${current}${lineEnd}`.includes(`${lineEnd}${addition}${lineEnd}`);
    if (words && !isThere)
      writeFile(root, source, [current.trimEnd(), addition].filter(Boolean).join(lineEnd + lineEnd) + lineEnd);
    removeFile(root, path);
    return { path, into: words ? source : undefined, kept };
  });
}
