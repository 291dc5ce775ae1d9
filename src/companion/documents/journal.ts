// Carries out a move. All that it will do is written down first, so that the next run can finish it after a kill.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { applyPatch, structuredPatch } from "diff";
import * as z from "zod/mini";
import { Failure } from "../../model/failure.js";
import { childPath, LOCAL_FOLDER, PLANE, type RepoPath, resolvePath } from "../../model/paths.js";
import { readRegularFile, realPath, writablePath } from "../../repo/files.js";
import { move, writeFile } from "../disk/write.js";

const IN_PLANE = childPath(LOCAL_FOLDER, "move.json");
const WITHOUT_PLANE = ".casefile-move.json" as RepoPath;

// A journal could come with a checkout, so it may name only what the command line may.
const repoPath = z.custom<RepoPath>(
  (path) =>
    typeof path === "string" && resolvePath("", path) === path && !/\.\.\\|(?:^|\/)\.git(?:[\\/]|$)/i.test(path),
);

const journalSchema = z.object({
  version: z.literal(1),
  /** The command's two arguments. */
  typed: z.object({ old: z.string(), wanted: z.string() }),
  /** Absent if only an id changes. */
  paths: z.optional(z.object({ from: repoPath, to: repoPath })),
  /** Each file to edit, by its path after the move. */
  files: z.array(z.object({ path: repoPath, before: z.string(), after: z.string() })),
});

export type Journal = z.infer<typeof journalSchema>;

function parseJournal(path: RepoPath, bytes: Buffer): Journal {
  try {
    return journalSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    throw new Failure(
      "conflict",
      `${path} should describe a move that was cut short, but it cannot be read.`,
      "Delete it. `docs lint` then lists any links that are left to fix.",
    );
  }
}

/** The move that was cut short, if any. The rename comes first, so without it nothing has changed. */
export function unfinishedMove(root: string): Journal | undefined {
  for (const path of [IN_PLANE, WITHOUT_PLANE]) {
    const bytes = readRegularFile(root, path);
    if (!bytes) continue;
    const journal = parseJournal(path, bytes);
    if (!journal.paths || realPath(root, journal.paths.to) === journal.paths.to) return journal;
  }
  return undefined;
}

/** Changes in `text` the lines that differ from `before` to `after`. False if one of them is not there. */
function patchLines(text: string, before: string, after: string): string | false {
  return applyPatch(text, structuredPatch("", "", before, after, "", "", { context: 0 }));
}

/** The file as the move should leave it, with any hand edits kept. Undefined if the two cannot be joined. */
function textAfterMove(present: string, before: string, after: string): string | undefined {
  if (present === before || present === after) return after;
  const patched = patchLines(present, before, after);
  const hasNewLines = patchLines(present, after, before) !== false;
  if (patched === false) return hasNewLines ? present : undefined;
  return hasNewLines ? undefined : patched;
}

/** Edits the files. Throws at the end if hand edits kept it from some. */
export function finishMove(root: string, { files }: Journal): void {
  const left: string[] = [];
  for (const { path, before, after } of files) {
    const bytes = readRegularFile(root, path);
    if (!bytes) continue;
    const present = bytes.toString();
    const isUtf8 = Buffer.from(present).equals(bytes);
    const wanted = isUtf8 ? textAfterMove(present, before, after) : undefined;
    if (wanted === undefined) left.push(path);
    else if (wanted !== present) writeFile(root, path, wanted);
  }
  for (const path of [IN_PLANE, WITHOUT_PLANE]) rmSync(writablePath(root, path), { force: true });
  if (left.length === 0) return;
  throw new Failure(
    "conflict",
    `The move is finished, except in files that were edited meanwhile and are left as they are: ${left.join(", ")}.`,
    "`docs lint` lists any links in them that are left to fix.",
  );
}

export function carryOutMove(root: string, journal: Journal): void {
  // A file that no run could write must stop the move before it begins.
  for (const { path } of journal.files) writablePath(root, path);
  writeFile(root, existsSync(join(root, PLANE)) ? IN_PLANE : WITHOUT_PLANE, JSON.stringify(journal));
  if (journal.paths) move(root, journal.paths.from, journal.paths.to);
  finishMove(root, journal);
}
