// Checks the scopes of unfinished tasks: entries that no machine can hold a change to, and active tasks that overlap.
import { type Diagnostic, diagnostic, FILE_START, type Position } from "../model/diagnostic.js";
import { declaringFile } from "../model/entries.js";
import type { Task } from "../model/task.js";
import { isFinished } from "../model/task-folder.js";
import { shorten } from "../model/wording.js";
import { decode } from "../parse/source.js";
import { parseYaml } from "../parse/yaml.js";
import type { ReadFile } from "./adoption.js";
import { tidyPattern } from "./path-patterns.js";
import { readScope, type Scope, type ScopeEntry } from "./scope.js";
import { findOverlap } from "./scope-overlap.js";

const leavesRepository = (pattern: string): boolean => /^(?:\.\.(?:\/|$)|~\/|[a-z]:\/)/i.test(tidyPattern(pattern));
const namesNoPath = ({ patterns }: ScopeEntry): boolean => patterns.every(leavesRepository);

/** What each target starts with, before its first wildcard. */
const stemsOf = ({ targets }: Scope): string[] =>
  targets.flatMap(({ patterns }) => patterns).map((pattern) => tidyPattern(pattern).replace(/[*?{].*|^\.$/s, ""));

/** A contract keeps no positions, so one is looked up again when there is something to report. */
export function locateInContract(read: ReadFile, task: Task, ...key: PropertyKey[]): Position {
  const path = declaringFile(task);
  const bytes = read(path);
  return bytes ? parseYaml(decode({ path, bytes }).text).locate(key) : FILE_START;
}

export function checkScopes(tasks: readonly Task[], read: ReadFile): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const active: { task: Task; scope: Scope; stems: string[] }[] = [];
  for (const task of tasks.filter(({ state }) => !isFinished(state))) {
    const scope = readScope(task.contract);
    const lists = [
      ["target_files", task.contract.targets, scope.targets, "so it allows nothing"],
      ["forbidden_files", task.contract.forbidden, scope.forbidden, "so only a reviewer can check it"],
    ] as const;
    for (const [key, written, entries, effect] of lists)
      entries.forEach((entry) => {
        if (!namesNoPath(entry)) return;
        const at = written.indexOf(entry.text);
        const message = `"${shorten(entry.text, 80)}" names no path in the repository, ${effect}.`;
        const fix = "Write a path or a pattern, such as src/billing/**.";
        diagnostics.push(
          diagnostic("scope-unenforceable", declaringFile(task), locateInContract(read, task, key, at), message, fix),
        );
      });
    if (task.state !== "active") continue;

    const stems = stemsOf(scope);
    for (const other of active) {
      const mayMeet = stems.some((own) => other.stems.some((stem) => own.startsWith(stem) || stem.startsWith(own)));
      const shared = mayMeet && findOverlap(scope, other.scope);
      if (!shared) continue;
      const message = `${task.id} and ${other.task.id} are both active, and both may change ${shared}.`;
      const fix = "Finish one of the two, or narrow its scope with `ai task amend`.";
      diagnostics.push(
        diagnostic("scope-overlap", declaringFile(task), locateInContract(read, task, "target_files"), message, fix),
      );
      break;
    }
    active.push({ task, scope, stems });
  }
  return diagnostics;
}
