// Gathers one task's part of a report, from that task's files alone.
// A report is passed around, so it leaves out whatever git ignores, as the site does.

import type { Judged } from "../../gate/ask.js";
import type { MarkdownResult } from "../../markdown/pipeline.js";
import type { Failure } from "../../model/failure.js";
import { lastEvent, phaseOf } from "../../model/log.js";
import { childPath, isMarkdown, isPicture, type RepoPath } from "../../model/paths.js";
import { mapStrings, redact } from "../../model/redact.js";
import type { Source } from "../../model/source.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, LOG_FILE, TASKS_FOLDER, type TaskFolder } from "../../model/task-folder.js";
import { allEvidencePaths, hashEvidence, listedReader } from "../../project/linked-files.js";
import { machineSecrets } from "../../project/machine.js";
import { readTask, readTaskSources } from "../../project/task-sources.js";
import { inUtc } from "../../project/utc.js";
import { realPath } from "../../repo/files.js";
import type { ListAmong } from "../../repo/listing.js";
import type { TaskDossier } from "../dossier.js";
import { withExcerpts } from "./excerpts.js";
import { taskWithout, verdictWithout } from "./ignored-records.js";
import { type Clean, cleanerFor, cleanRecord, cleanVerdict, exactSecrets } from "./redaction.js";
import { resolveTaskLinks } from "./task-links.js";

/** What the tasks of one report share. */
export interface TaskFiles {
  readonly root: string;
  readonly folders: readonly TaskFolder[];
  readonly listAmong: ListAmong;
}

/** Without a gate, a dependency's folder is all that is known of it. */
function dependenciesOf(root: string, folders: readonly TaskFolder[], { contract }: Task): TaskDossier["dependencies"] {
  return contract.dependsOn.map((id) => {
    const folder = folders.find((other) => other.id === id);
    const task = folder && readTask(root, folder, (name) => name === CONTRACT_FILE || name === LOG_FILE);
    return { id, title: task?.title, phase: task && phaseOf(task) };
  });
}

/** A title comes from the dependency's own contract, which git may ignore. */
async function withListedTitles(
  { folders, listAmong }: TaskFiles,
  dependencies: TaskDossier["dependencies"],
): Promise<TaskDossier["dependencies"]> {
  const ids = new Set(dependencies.map(({ id }) => id));
  const theirs = folders.filter(({ id }) => ids.has(id));
  const contractOf = (folder: TaskFolder): RepoPath => childPath(folder.path, CONTRACT_FILE);
  const listed = await listAmong(theirs.map(contractOf));
  const ignored = new Set(theirs.filter((folder) => !listed.has(contractOf(folder))).map(({ id }) => id));
  return dependencies.map((one) => (ignored.has(one.id) ? { ...one, title: "(Git ignores its contract.)" } : one));
}

/** The Markdown pipeline is loaded only for a task that has notes. */
async function drawNotes(markdown: ReadonlyMap<string, Source>): Promise<MarkdownResult[]> {
  if (markdown.size === 0) return [];
  const { parseNotes } = await import("../../parse/task.js");
  return inUtc(() => parseNotes(markdown, true));
}

/** The task's files that git lists, its notes among them, and the names of the rest. */
async function readOwnFiles({ root, listAmong }: TaskFiles, task: Task, clean: Clean) {
  const sources = [...readTaskSources(root, task)];
  const paths = sources.map(([, { path }]) => path);
  const listing = listAmong(paths);
  // The notes are parsed while git answers.
  const markdown = new Map<string, Source>();
  for (const [name, source] of sources)
    if (isMarkdown(name)) markdown.set(name, { ...source, text: clean(source.text) });
  const parsed = await drawNotes(markdown);
  const listed = await listing;
  return {
    notes: parsed.map(({ prose }) => prose).filter(({ path }) => listed.has(path)),
    records: new Map(sources.filter(([name, { path }]) => !isMarkdown(name) && listed.has(path))),
    ignored: sources.filter(([, { path }]) => !listed.has(path)).map(([name]) => name),
  };
}

/** The pictures and evidence that a task points to, and the names of those in its folder that git ignores. */
async function readLinked({ root, listAmong }: TaskFiles, task: Task, secrets: readonly string[]) {
  const targets = resolveTaskLinks(task);
  const shownPictures = [...targets.values()].flat().filter((target) => target.kind === "picture");
  const linked = new Set([...allEvidencePaths(task), ...shownPictures.map(({ path }) => path)]);
  const listed = await listAmong([...linked]);
  const read = listedReader(root, listed);
  const pictures = new Map<RepoPath, Buffer>();
  for (const path of linked) {
    const bytes = isPicture(path) ? read(path) : undefined;
    if (bytes) pictures.set(path, bytes);
  }
  const folder = `${task.path}/`;
  const ignored = [...linked]
    .filter((path) => path.startsWith(folder) && !listed.has(path) && realPath(root, path) === path)
    .map((path) => path.slice(folder.length));
  const evidenceFiles = withExcerpts(hashEvidence(root, [task], read), read, secrets);
  return { targets, pictures, evidenceFiles, ignored };
}

async function readShown(files: TaskFiles, whole: Task, secrets: readonly string[]) {
  const { notes, records, ignored } = await readOwnFiles(files, whole, cleanerFor(secrets));
  const ignoredRecords = ignored.filter((name) => !isMarkdown(name));
  const task = { ...taskWithout(whole, records, ignoredRecords), notes };
  const { ignored: ignoredLinks, ...linked } = await readLinked(files, task, secrets);
  return { task, records, linked, ignoredRecords, ignoredFiles: [...ignored, ...ignoredLinks].sort() };
}

/** The records that the branch changes in this task's folder, or in no task's. Only a live verdict has any. */
function bookkeepingOf({ id }: Task, judged: Judged | undefined): string[] {
  if (judged?.verdict.kind !== "live") return [];
  return judged.branch.bookkeeping.filter((path) => path.includes(`/${id}/`) || !path.startsWith(`${TASKS_FOLDER}/`));
}

/** It drops the session ids. The notes were cleaned before they were parsed, and the path must still find the files. */
function cleanTask(task: Task, clean: Clean): Task {
  const receipts = task.receipts.map(({ sessionId: _session, ...receipt }) => receipt);
  const cleaned = mapStrings({ ...task, receipts, notes: [] }, clean);
  return { ...cleaned, path: task.path, notes: task.notes };
}

/** `judging` is under way while the notes are read. It gives a failure where the gate cannot run. */
export async function gatherDossier(
  files: TaskFiles,
  whole: Task,
  judging: Promise<Judged | Failure>,
): Promise<TaskDossier> {
  const { root, folders } = files;
  const secrets = exactSecrets(root, [whole]);
  const clean = cleanerFor(secrets);
  const [shown, outcome] = await Promise.all([readShown(files, whole, secrets), judging]);
  const { task, records, ignoredRecords } = shown;
  const judged = "verdict" in outcome ? outcome : undefined;
  const known = judged?.facts.dependencies ?? dependenciesOf(root, folders, task);
  const dependencies = ignoredRecords.includes(CONTRACT_FILE) ? [] : await withListedTitles(files, known);
  // A failure may repeat what git printed, with this machine's paths in it.
  const cleanOutput = (text: string): string => redact(text, { ...machineSecrets(root), secrets });
  return {
    ...shown.linked,
    task: cleanTask(task, clean),
    verdict: judged && cleanVerdict(verdictWithout(judged.verdict, task, ignoredRecords), secrets),
    unjudged: "verdict" in outcome ? undefined : mapStrings({ reason: outcome.message, fix: outcome.fix }, cleanOutput),
    signer: judged?.facts.signedBy.get(lastEvent(task.log, "approved")?.hash ?? ""),
    bookkeeping: bookkeepingOf(task, judged).map(clean),
    dependencies: mapStrings(dependencies, clean),
    sources: [...records]
      .filter(([name]) => name !== LOG_FILE)
      .map(([name, { text }]) => ({ name, text: cleanRecord(text, clean) })),
    ignoredFiles: shown.ignoredFiles.map(clean),
  };
}
