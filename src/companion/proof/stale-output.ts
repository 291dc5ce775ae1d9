// Ignored files that were made from the branch's code, and that no command makes again, follow the target's code into the copy.
import { lstatSync } from "node:fs";
import { join, parse, relative } from "node:path";
import { listSome } from "../../model/wording.js";
import { unlessAbsent } from "../../repo/files.js";
import type { Extra } from "./ignored-files.js";
import type { Question } from "./plan.js";

const writtenAt = (file: string): number => unlessAbsent(() => lstatSync(file))?.mtimeMs ?? Number.POSITIVE_INFINITY;

/** `fr.po` and `fr.mo` have the same. */
function stemOf(file: string): string | undefined {
  const { dir, name, ext } = parse(file);
  return ext ? join(dir, name) : undefined;
}

/**
 * Says which files may be such, if any. One is suspect if it lies beside a changed file of its name, and is newer. With
 * `suspectsAll`, so is any that is newer than the change.
 */
export function doubtStaleOutput(
  question: Question,
  extras: readonly Extra[],
  suspectsAll: boolean,
): string | undefined {
  const root = question.plane.folder;
  // What the run itself writes, such as a log, it writes again in the copy.
  const runStart = question.ordinary[0]?.period.from ?? 0;
  const changed = question.sides.code.map(({ path }) => join(root, path));
  const changedAt = new Map(changed.map((file) => [stemOf(file) ?? file, writtenAt(file)]));
  const firstChange = [...changedAt.values()].reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  function isSuspect(file: string): boolean {
    const since = suspectsAll ? firstChange : changedAt.get(stemOf(file) ?? "");
    return since !== undefined && writtenAt(file) >= since && writtenAt(file) < runStart;
  }
  const suspects = extras.filter(({ files }) => files.some(isSuspect)).map(({ path }) => relative(root, path));
  if (suspects.length === 0) return undefined;
  return `The target's code ran with ${listSome(suspects, 3)}, which may have been built from the branch's. Make that build part of the test command.`;
}
