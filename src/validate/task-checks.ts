// Everything that can be said of one task from its own folder. The linter and the state machine share it.

import { type Diagnostic, diagnostic, FILE_START } from "../model/diagnostic.js";
import { isInherited } from "../model/log.js";
import type { Model } from "../model/model.js";
import { childPath } from "../model/paths.js";
import type { Task } from "../model/task.js";
import { CLOSEOUT_FILE, EVIDENCE_FILE } from "../model/task-folder.js";
import { count } from "../model/wording.js";
import { closeoutProblems } from "./closeout.js";
import { checkEvidence, removalOf } from "./evidence.js";

/** A receipt older than the task's log cannot be mended, since receipts never change. It gets one warning. */
function withLegacyReceipts(task: Task): Diagnostic[] {
  let diagnostics = [...task.diagnostics];
  for (const receipt of task.receipts.filter(
    ({ validity, hash }) => validity === "invalid" && isInherited(task.log, hash),
  )) {
    const file = childPath(task.path, receipt.file);
    const [first, ...others] = diagnostics.filter((found) => found.file === file && found.code === "receipt-invalid");
    if (!first) continue;
    const message = `The receipt does not follow schema 1, so it passes no gate. ${first.message}${others.length > 0 ? ` It has ${count(others.length, "more fault")}.` : ""}`;
    diagnostics = [
      ...diagnostics.filter((found) => found.file !== file),
      diagnostic(
        "receipt-legacy",
        file,
        first,
        message,
        "Keep it as history. `ai submit` and `ai qa` write valid ones.",
      ),
    ];
  }
  return diagnostics;
}

function evidenceFindings(task: Task, files: Model["evidenceFiles"]): Diagnostic[] {
  const kept = task.evidence.filter(({ id }) => !removalOf(task, id));
  return kept.flatMap((item) => {
    const { state } = checkEvidence(task, item, files);
    if (!item.artifact || (state !== "missing" && state !== "mismatch")) return [];
    const fault = state === "missing" ? "is not in the repository" : "does not match its recorded hash";
    const fix = "Restore the file that was recorded. A file that git ignores, or a link, does not count.";
    return diagnostic(
      "evidence-mismatch",
      childPath(task.path, EVIDENCE_FILE),
      item.artifact,
      `The evidence file "${item.artifact.path}" ${fault}.`,
      fix,
    );
  });
}

export function checkTask(task: Task, files: Model["evidenceFiles"]): Diagnostic[] {
  const closeout = closeoutProblems(task).map((problem) =>
    diagnostic(
      "closeout-invalid",
      childPath(task.path, CLOSEOUT_FILE),
      FILE_START,
      `The closeout is not complete. ${problem}`,
      `Run \`ai closeout ${task.id}\`.`,
    ),
  );
  return [...withLegacyReceipts(task), ...evidenceFindings(task, files), ...closeout];
}
