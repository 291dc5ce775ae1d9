// Keeps the words of records that git ignores out of a report. The gate has read those records, so its verdict stands.

import type { Verdict } from "../../gate/verdict.js";
import type { Source } from "../../model/source.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, isReceiptFile, LOG_FILE } from "../../model/task-folder.js";
import { parseTaskRecords } from "../../parse/task-records.js";

const DETAIL_LEFT_OUT = "The detail is left out, since it may quote a record that git ignores. `ai merge` shows it.";

/** The task as its listed records alone describe it. `ignored` are the names of the others. */
export function taskWithout(task: Task, listed: ReadonlyMap<string, Source>, ignored: readonly string[]): Task {
  if (ignored.length === 0) return task;
  const shown = parseTaskRecords(task, listed);
  // A record that is left out is not missing.
  const paths = ignored.map((name) => `${task.path}/${name}`);
  return { ...shown, diagnostics: shown.diagnostics.filter(({ file }) => !paths.includes(file)) };
}

/** `shown` is the task without the `ignored` records. */
export function verdictWithout(verdict: Verdict, shown: Task, ignored: readonly string[]): Verdict {
  if (ignored.length === 0) return verdict;
  // The check on ignored records gives only their names.
  const checks = verdict.checks.map((check) =>
    check.id === "stored" ? check : { id: check.id, passed: check.passed, label: check.label, detail: DETAIL_LEFT_OUT },
  );
  const namedTests = verdict.namedTests.filter(({ id }) => shown.evidence.some((item) => item.id === id));
  // An ignored receipt may hold the executor's reason, and an ignored log the run.
  const changesTests = ignored.some(isReceiptFile) ? undefined : verdict.changesTests;
  const run = ignored.includes(LOG_FILE) ? { tests: undefined, coverage: undefined } : {};
  const bare = { ...verdict, ...run, checks, why: undefined, namedTests, changesTests };
  // The terms that a task is held to come from both of these.
  if (!ignored.includes(CONTRACT_FILE) && !ignored.includes(LOG_FILE)) return bare;
  const { contract } = shown;
  const skipped = verdict.skipped.map(() => DETAIL_LEFT_OUT);
  return { ...bare, contract, commands: contract.commands, skipped, amendments: [], riskReasons: [] };
}
