// `ai sync`, and `--import`, which moves what is in its way into the plane.

import { isSynced, wantedAdapters } from "../../adapters/from-work-tree.js";
import { NOTE_FOLDERS } from "../../adapters/guidance.js";
import { lineEndOf, withLineEndsOf } from "../../adapters/line-ends.js";
import type { Step } from "../../adapters/reconcile.js";
import { asText } from "../../gate/diff.js";
import { Failure } from "../../model/failure.js";
import type { Wanted } from "../../model/manifest.js";
import { SYNC_COMMAND } from "../../model/manifest.js";
import { ADAPTER_MANIFEST, isMarkdown, PLANE, type RepoPath } from "../../model/paths.js";
import { parseGuidance } from "../../parse/guidance.js";
import { decode, sha256 } from "../../parse/source.js";
import type { Project } from "../../project/project.js";
import { readRegularFile, realPath } from "../../repo/files.js";
import { readIgnores } from "../../repo/ignored.js";
import { removeFile, writeFile } from "../disk/write.js";
import { type Plan, planFiles } from "./writer.js";

const IMPORTED_FOLDER = `${PLANE}/imported`;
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
  const lines = linesOf(before).filter((line) => !OUR_LINE.test(line));
  if (!entry) return lines.join("\n").trim();

  // Blank lines and fences are kept at first, since the user's own lines may need them.
  const ours = new Set(linesOf(after).filter((line) => line.trim() && !/^\s*(?:```|~~~)/.test(line)));
  const own = lines.filter((line) => !ours.has(line)).join("\n");
  const withoutEmptyFences = own.replace(/^\s*(```|~~~).*\s*^\s*\1\s*$/gm, "");
  return withoutEmptyFences.replace(/\n{3,}/g, "\n\n").trim();
}

export interface Imported {
  readonly path: RepoPath;
  /** The source that has taken its words. */
  readonly into?: string;
  /** The file as it was, whole. */
  readonly kept: string;
}

/** A hand-written or edited file that lies where a generated one should. */
type InTheWay = Step & { readonly before: Buffer; readonly wanted: Wanted };

const isInTheWay = (step: Step): step is InTheWay =>
  step.action === "spare" && step.before !== undefined && step.wanted !== undefined;

/** The files in the way that git ignores. Importing one would move private words into a plane that is shared. */
export function privateFiles(root: string, { steps }: Plan): RepoPath[] {
  const paths = steps.filter(isInTheWay).map(({ path }) => path);
  if (paths.length === 0) return [];
  const { isIgnored, isHomeIgnored } = readIgnores(root, PLANE);
  return isHomeIgnored() ? [] : paths.filter(isIgnored);
}

/** Adds `words` to the end of a source, unless it already has them. */
function appendOnce(root: string, source: RepoPath, words: string): void {
  const current = readRegularFile(root, source)?.toString() ?? "";
  const lineEnd = lineEndOf(current);
  const addition = withLineEndsOf(current, words);
  if (`${lineEnd}${current}${lineEnd}`.includes(`${lineEnd}${addition}${lineEnd}`)) return;
  const paragraphs = [current.trimEnd(), addition].filter(Boolean);
  writeFile(root, source, paragraphs.join(lineEnd + lineEnd) + lineEnd);
}

/** What the file adds to its source. One that is not Markdown adds nothing, and is only kept. */
function wordsToImport(step: InTheWay): string {
  const { path, before, wanted } = step;
  const isProse = isMarkdown(wanted.source as RepoPath) && !path.endsWith(".toml") && asText(before) !== undefined;
  return isProse ? ownWords(step) : "";
}

/** Words that open an empty source are read as its frontmatter. If that is broken, no later sync could run. */
function requireImportable(root: string, step: InTheWay): void {
  const path = step.wanted.source as RepoPath;
  if (readRegularFile(root, path)?.toString().trim()) return;
  const error = parseGuidance({ path, text: `${wordsToImport(step)}\n`, diagnostics: [] }).yaml?.error;
  if (error) throw new Failure("refused", `${step.path} cannot be imported: ${error.message}.`, "Fix its frontmatter.");
}

function importFile(root: string, step: InTheWay): Imported {
  const { path, before, wanted } = step;
  const flatName = path.replace(/^\./, "").replaceAll("/", "-");
  const kept = `${IMPORTED_FOLDER}/${flatName}.${sha256(before).slice(0, 8)}.orig`;
  writeFile(root, kept, before);
  const source = wanted.source as RepoPath;
  const words = wordsToImport(step);
  if (words) appendOnce(root, source, words);
  removeFile(root, path);
  return { path, into: words ? source : undefined, kept };
}

/** Imports every file in the way but the `withheld`. If one cannot be imported, nothing is written. */
export function importFiles(root: string, plan: Plan, withheld: readonly RepoPath[]): Imported[] {
  const steps = plan.steps.filter(isInTheWay).filter(({ path }) => !withheld.includes(path));
  for (const step of steps) requireImportable(root, step);
  return steps.map((step) => importFile(root, step));
}
