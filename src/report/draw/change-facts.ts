// What can be said of each changed file, in any format.

import type { JudgedChange } from "../../gate/verdict.js";
import { blobOf, type Change, type Hunk, LINK_MODE, modeOf, type Shown } from "../../model/change.js";
import { closingOf } from "../../model/log.js";
import type { Coverage } from "../../model/proof.js";
import { count } from "../../model/wording.js";
import { type FileRole, roleOf } from "../../validate/file-roles.js";
import type { TaskDossier } from "../dossier.js";
import { coverageFinder, type FileCoverage } from "./file-coverage.js";

type Permission = JudgedChange["permission"];
/** A change that belongs to no task is under no scope, and so has no permission. */
export type ListedChange = Shown<Change & Partial<JudgedChange>>;

export interface FileFacts {
  readonly path: string;
  readonly status: "added" | "deleted" | "modified" | "renamed" | "unchanged";
  /** For a rename, that of the old path if only the new one is allowed, or if the old one is forbidden. */
  readonly permission?: Permission;
  readonly rename?: { readonly from: string; readonly fromPermission?: Permission; readonly toPermission?: Permission };
  readonly role?: FileRole;
  readonly added: number;
  readonly removed: number;
  readonly redacted?: "part" | "whole";
  readonly coverage?: FileCoverage;
  /** Whatever the lines do not show, in sentences. */
  readonly remarks: readonly string[];
  readonly hunks: readonly Hunk[];
}

export const PERMISSION_NAMES = {
  allowed: "Allowed",
  forbidden: "Forbidden",
  outside: "Out of scope",
  altered: "Changed after it was finished",
};

const EXECUTABLE_MODE = "100755";

const NOT_SHOWN = {
  binary: "A binary file. Its content is not shown.",
  large: "The diff is very large, and is not shown.",
  submodule: "A submodule's pointer. What changed within it is not shown.",
  gone:
    "Its diff cannot be shown: git no longer has this version, " +
    "as after a squash or a history rewrite, or in a shallow clone.",
};

const REDACTION_REMARKS = {
  part: "What looks like a secret is redacted. Marks with different numbers stand for different text.",
  whole: "Files of this name hold secrets, so every value is redacted. A value that changes gets another number.",
};

function fileStatus({ before, after }: { before: string; after: string }): FileFacts["status"] {
  if (before === after) return "unchanged";
  if (!before) return "added";
  return after ? "modified" : "deleted";
}

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "CRLF" : "LF");

function contentRemarks(change: ListedChange): string[] {
  const { before, after, content, redacted, hasOddBytes } = change;
  if (content.kind === "not-utf8") return [];
  if (content.kind !== "text") return [NOT_SHOWN[content.kind]];
  const remarks: string[] = [];
  const status = fileStatus(change);
  const isEmpty = !content.before && !content.after;
  if (isEmpty && (status === "added" || status === "deleted")) remarks.push("The file is empty.");
  if (redacted) remarks.push(REDACTION_REMARKS[redacted]);
  if (hasOddBytes) remarks.push("It is not all UTF-8 text. Each other byte is shown by its number, as in [byte E9].");
  if (before && after && lineEndOf(content.before) !== lineEndOf(content.after)) remarks.push("Its line ends change.");
  return remarks;
}

function modeRemarks({ before, after }: Change): string[] {
  const remarks: string[] = [];
  if (!before && modeOf(after) === EXECUTABLE_MODE) remarks.push("It is executable.");
  if (modeOf(after) === LINK_MODE) remarks.push("A symbolic link. The line is where it points.");
  if (before && after && modeOf(before) !== modeOf(after))
    remarks.push(`Its mode changes from ${modeOf(before)} to ${modeOf(after)}.`);
  return remarks;
}

function historyRemarks({ before, after, unsaved, otherTask, permission }: ListedChange): string[] {
  const remarks: string[] = [];
  if (before === after && unsaved.length > 0)
    remarks.push("Only the index or HEAD has this change; the work tree does not.");
  if (before === after && unsaved.length === 0) remarks.push("It is back at the base's version.");
  if (otherTask && permission === "altered") remarks.push(`It is no longer as ${otherTask} left it.`);
  if (otherTask && permission !== "altered")
    remarks.push(`${otherTask} has changed it again since. This is the task's own change.`);
  return remarks;
}

export const isDisallowed = (permission: Permission | undefined): boolean =>
  permission !== undefined && permission !== "allowed";

/** Which path of a rename is not allowed. */
function scopeRemarks(side: "old" | "new", { path, permission }: ListedChange): string[] {
  if (!permission || permission === "allowed") return [];
  return [`${PERMISSION_NAMES[permission]}: the ${side} path, ${path}.`];
}

function countSigned(hunks: readonly Hunk[], sign: "+" | "-"): number {
  let total = 0;
  for (const { lines } of hunks) total += lines.filter((line) => line.startsWith(sign)).length;
  return total;
}

function describeFile(change: ListedChange, commands: readonly string[]): FileFacts {
  const hunks = change.content.kind === "text" ? change.content.hunks : [];
  return {
    path: change.path,
    status: fileStatus(change),
    permission: change.permission,
    role: roleOf(change, commands),
    added: countSigned(hunks, "+"),
    removed: countSigned(hunks, "-"),
    redacted: change.redacted,
    hunks,
    remarks: [...contentRemarks(change), ...modeRemarks(change), ...historyRemarks(change)],
  };
}

function describeRename(from: ListedChange, to: ListedChange, commands: readonly string[]): FileFacts {
  const file = describeFile(to, commands);
  const bothVersions = { ...to, before: from.before };
  const isUnchanged = blobOf(from.before) === blobOf(to.after);
  const oldIsWorse = from.permission === "forbidden" || !isDisallowed(to.permission);
  const remarks = new Set([
    ...scopeRemarks("old", from),
    ...scopeRemarks("new", to),
    ...(isUnchanged ? ["Its content is unchanged."] : contentRemarks(bothVersions)),
    ...modeRemarks(bothVersions),
    ...historyRemarks(from),
    ...historyRemarks(to),
  ]);
  return {
    ...file,
    status: "renamed",
    permission: oldIsWorse ? from.permission : to.permission,
    rename: { from: from.path, fromPermission: from.permission, toPermission: to.permission },
    // A test that is renamed to an ordinary file no longer runs.
    role: roleOf(from, commands) ?? file.role,
    remarks: [...remarks],
  };
}

/** One for each file, and so one for a rename. What is not allowed comes first. `commands` are those that must pass. */
export function describeChanges(
  changes: readonly ListedChange[],
  commands: readonly string[],
  coverage: Coverage | undefined,
): FileFacts[] {
  const coverageOf = coverageFinder(coverage);
  const oldSides = new Map(changes.filter(({ renamedTo }) => renamedTo).map((change) => [change.path, change]));
  const files = changes
    .filter(({ renamedTo }) => !renamedTo)
    .map((change) => {
      const from = change.renamedFrom && oldSides.get(change.renamedFrom);
      const file = from ? describeRename(from, change, commands) : describeFile(change, commands);
      return { ...file, coverage: coverageOf(change) };
    });
  return [
    ...files.filter(({ permission }) => isDisallowed(permission)),
    ...files.filter(({ permission }) => !isDisallowed(permission)),
  ];
}

/** `shared` is the coverage of the merge to come. A task that is already merged has only its own. */
export function changeFacts({ task, verdict }: TaskDossier, shared: Coverage | undefined): FileFacts[] {
  const coverage = verdict?.kind === "live" ? shared : verdict?.coverage;
  if (verdict) return describeChanges(verdict.changes, verdict.commands, coverage);
  return (closingOf(task.log)?.files ?? []).map((file) => ({
    path: file.path,
    status: fileStatus(file),
    added: 0,
    removed: 0,
    hunks: [],
    remarks: ["From the recorded file list. Without the commits there is no diff."],
  }));
}

/** Why a report has no files to list. */
export function noChangeReason({ task, verdict }: TaskDossier): string {
  if (!verdict) return "The change cannot be shown, since the gate could not run.";
  if (verdict.kind === "history") return "No change was recorded: the task was finished before the plane kept logs.";
  return task.state === "queue" ? "The task has not been started, so it has no change yet." : "No file has changed.";
}

/** Such as "3 files, 20 lines added and 4 removed". */
export function describeSize(files: readonly FileFacts[]): string {
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  const amount = count(files.length, "file");
  if (added + removed === 0) return amount;
  return `${amount}, ${count(added, "line")} added and ${count(removed, "removed", "removed")}`;
}
