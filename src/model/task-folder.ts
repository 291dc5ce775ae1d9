// Where tasks live. The folder is the state.
import { childPath, isMarkdown, type RepoPath } from "./paths.js";

export const TASK_STATES = ["queue", "active", "done", "archive"] as const;
export type TaskState = (typeof TASK_STATES)[number];

export const TASKS_FOLDER = ".ai/tasks" as RepoPath;
export const CONTRACT_FILE = "task.yaml";
export const EVIDENCE_FILE = "evidence.yaml";
export const RESEARCH_FILE = "research_digest.md";
export const BRIEF_FILE = "brief.md";
export const LOG_FILE = "events.jsonl";
export const EVIDENCE_FOLDER = "evidence";
/** The name, after its date, of each folder in the archive that holds a cancelled task. */
export const CANCELLED_BATCH = "cancelled";
export const CLOSEOUT_FILE = "task-closeout.yaml";

export const isReceiptFile = (name: string): boolean => /^receipt[^/]*\.ya?ml$/i.test(name);
export const isFinished = (state: TaskState): boolean => state === "done" || state === "archive";

export interface TaskFolder {
  readonly id: string;
  readonly state: TaskState;
  readonly path: RepoPath;
}

// An archived task lies below a batch folder, which starts with a date stamp or has no records of its own.
const TASK_FILE = /^(\.ai\/tasks\/(?:(queue|active|done)|archive(?:\/\d[^/]*|\/(?!task[_-])[^/]+)?)\/([^/]+))\/(.+)$/s;

/** The task folder that a file is in, and the file's name within it. */
export function locateTaskFile(path: string): (TaskFolder & { readonly file: string }) | undefined {
  const [, folder, state = "archive", id, file] = TASK_FILE.exec(path) ?? [];
  return folder && id && file ? { id, state: state as TaskState, path: folder as RepoPath, file } : undefined;
}

/** A record names a task's file by the folder that the task was in then, such as `active/`. This gives its path now. */
export function followMove(path: RepoPath, folderOfTask: (id: string) => RepoPath | undefined): RepoPath {
  // `path` may be a task's folder itself.
  for (const located of [locateTaskFile(path), locateTaskFile(`${path}/${CONTRACT_FILE}`)]) {
    const folder = located && folderOfTask(located.id);
    if (located && folder) return (folder + path.slice(located.path.length)) as RepoPath;
  }
  return path;
}

/** Where a file's relative links may have been written: where it is, and for an archived task, where it lay before. */
export function placesOf(file: RepoPath): RepoPath[] {
  const located = locateTaskFile(file);
  if (located?.state !== "archive") return [file];
  return [file, childPath(TASKS_FOLDER, `done/${located.id}/${located.file}`)];
}

/** Whether a file in a task's folder is parsed. Hand-off prompts are generated, and say nothing of their own. */
export function isTaskSource(name: string): boolean {
  if (isMarkdown(name)) return !/^(?:prompt\.|evidence\/)/.test(name);
  return [CONTRACT_FILE, EVIDENCE_FILE, CLOSEOUT_FILE, LOG_FILE].includes(name) || isReceiptFile(name);
}
