import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { carryOutMove, finishMove, type Journal, unfinishedMove } from "../../companion/documents/journal.js";
import { planMove, planRename } from "../../companion/documents/move.js";
import { Failure } from "../../model/failure.js";
import { shellWord } from "../../model/shell-word.js";
import { count, suggest } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { inspect } from "../../reader/lint.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, progress, say } from "../terminal.js";
import { typedPath } from "./typed-path.js";

function resume(root: string, journal: Journal, { old, wanted }: Journal["typed"], dryRun = false): Outcome {
  const { typed, paths } = journal;
  if (dryRun || typed.old !== old || typed.wanted !== wanted)
    throw new Failure(
      "conflict",
      "An earlier move was cut short.",
      `Finish it first: ai mv ${shellWord(typed.old)} ${shellWord(typed.wanted)}`,
    );
  finishMove(root, journal);
  return {
    data: { ...paths, resumed: true, written: true },
    print: () => say(`Finished renaming ${paths?.from ?? old} to ${paths?.to ?? wanted}, which was cut short.`),
  };
}

export default async function run({
  directory,
  args: [old = "", wanted = ""],
  options: { dryRun, id: asId },
}: Invocation<{ dryRun?: boolean; id?: boolean }>): Promise<Outcome> {
  const project = openProject(directory);
  const root = project.folder;
  const unfinished = unfinishedMove(root);
  if (unfinished) return resume(root, unfinished, { old, wanted }, dryRun);
  const loaded = await inspect(project, { progress });
  const { byId, byPath } = loaded.model;
  const path = existsSync(resolve(directory, old)) ? typedPath(root, directory, old) : undefined;
  if (path !== undefined && byId.has(old) && !asId)
    throw new Failure("usage", `"${old}" is both a path and an id.`, `Write ./${old} for the path, or add --id.`);
  const entry = byId.get(old) ?? (path ? byPath.get(path) : undefined);
  const isMove = path !== undefined && !asId;
  const into =
    /[\\/]$/.test(wanted) && !existsSync(resolve(directory, wanted)) && entry
      ? wanted + old.split(/[\\/]/).at(-1)
      : wanted;
  const plan = await (isMove
    ? planMove(root, loaded, path, typedPath(root, directory, into))
    : entry && planRename(loaded, entry, wanted));
  // A move that was killed after its last write leaves no journal.
  if (!plan && !asId && existsSync(resolve(directory, wanted)))
    throw new Failure(
      "usage",
      `There is no file or id "${old}", but ${wanted} exists.`,
      "If an earlier `ai mv` moved it there, that move is complete. Otherwise check the spelling.",
    );
  if (!plan)
    throw new Failure(
      "usage",
      `There is no file or id "${old}".`,
      suggest(old, [...byId.keys(), ...loaded.files], "Check its spelling."),
    );
  const { paths, ids, edits, files } = plan;
  if (!dryRun) carryOutMove(root, { version: 1, typed: { old, wanted }, paths, files });
  return {
    data: { ...paths, ids: Object.fromEntries(ids), edits, written: !dryRun },
    print() {
      for (const { file, line, from, to } of edits) say(paint("dim", `${file}:${line}: `), `${from} → ${to}`);
      const what = paths ? `${paths.from} to ${paths.to}` : `the id of ${entry?.path} to ${wanted}`;
      say(
        `${dryRun ? "Would rename" : "Renamed"} ${what}, with ${count(edits.length, "edit")} in ${count(files.length, "file")}.`,
      );
    },
  };
}
