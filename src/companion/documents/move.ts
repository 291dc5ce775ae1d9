// `ai mv`: renames a file, a folder or an id, and mends what refers to it. The result is checked before anything is written.

import { lstatSync } from "node:fs";
import { join } from "node:path";
import { groupBy, remember } from "../../model/collections.js";
import { describeDiagnostic } from "../../model/diagnostic.js";
import { Failure } from "../../model/failure.js";
import type { Entry, Model } from "../../model/model.js";
import { BASELINE_FILE, baseName, childPath, type RepoPath } from "../../model/paths.js";
import { TASKS_FOLDER } from "../../model/task-folder.js";
import { Fields } from "../../parse/fields.js";
import { contentHashes } from "../../parse/source.js";
import { parseYaml } from "../../parse/yaml.js";
import { loadAltered } from "../../reader/altered.js";
import type { Loaded } from "../../reader/load.js";
import { readBaseline } from "../../validate/adoption.js";
import { applyEdits, type Edit } from "./edits.js";
import { requireNotIgnored } from "./ignored.js";
import type { Journal } from "./journal.js";
import { referenceFinder } from "./references.js";
import { type Moved, mover } from "./relink.js";

export interface MovePlan {
  readonly paths?: { readonly from: RepoPath; readonly to: RepoPath };
  readonly ids: ReadonlyMap<string, string>;
  readonly edits: readonly Edit[];
  /** The files to edit, each by its path after the move. */
  readonly files: Journal["files"];
}

/** Edited files, by their present paths. */
type Contents = ReadonlyMap<RepoPath, Buffer>;

const TASK_RECORDS = "A task's records are bound to its id and its folder.";
const REFERENCE_FAULT = /^(?:link|image|anchor|relation|id|config|frontmatter|envelope|evidence|file)-/;

function alterations({ files, readListed }: Loaded, moved: Moved, contents: Contents) {
  const altered = new Map<RepoPath, Buffer | undefined>(contents);
  for (const path of files.filter((file) => moved(file) !== file))
    altered.set(path, undefined).set(moved(path), contents.get(path) ?? readListed(path) ?? Buffer.alloc(0));
  return altered;
}

/** A document that the baseline has frozen stays so, though it moves or its links are mended. */
function refrozen({ readListed }: Loaded, moved: Moved, contents: Contents): [RepoPath, Buffer][] {
  const baseline = readBaseline(readListed);
  const changes = new Map<string, string>();
  for (const [path, hash] of baseline?.hashes ?? []) {
    const content = contents.get(path as RepoPath);
    if (moved(path) !== path) changes.set(path, moved(path));
    if (content && baseline?.statusOf(path as RepoPath) === "frozen")
      changes.set(`${path} ${hash}`, contentHashes(content)[0] ?? "");
  }
  if (changes.size === 0) return [];
  const text = `${readListed(BASELINE_FILE)}`.replace(/\{(?:"(?:[^"\\]|\\.)*"|[^{}"])*\}/g, (record) => {
    const fields = new Fields(parseYaml(record).value);
    const [path = "", sha256 = ""] = [fields.text("path"), fields.text("sha256")];
    return record
      .replace(JSON.stringify(path), (same) => (changes.has(path) ? JSON.stringify(changes.get(path)) : same))
      .replace(sha256, (same) => changes.get(`${path} ${sha256}`) ?? same);
  });
  return [[BASELINE_FILE, Buffer.from(text)]];
}

function requireNothingLost(before: Model, after: Model, moved: Moved): void {
  const faults = ({ diagnostics }: Model) => diagnostics.filter(({ code }) => REFERENCE_FAULT.test(code));
  const known = groupBy(faults(before), ({ file, line }) => `${moved(file)}:${line}`);
  const fresh = faults(after).filter(({ file, line }) => !known.get(`${file}:${line}`)?.pop());
  if (fresh.length === 0 && after.edges.length >= before.edges.length) return;
  const lines = fresh.slice(0, 10).map((fault) => `  ${describeDiagnostic(fault)}`);
  throw new Failure(
    "refused",
    ["Nothing was changed, since some references would be lost.", ...lines].join("\n"),
    "Choose another name, or make this change by hand.",
  );
}

async function complete(
  loaded: Loaded,
  moved: Moved,
  ids: MovePlan["ids"],
  own: readonly Edit[] = [],
): Promise<MovePlan> {
  // Each file is read once, so that an edit made while the move is checked counts as a hand edit.
  const original = remember((path) => loaded.readListed(path as RepoPath) ?? Buffer.alloc(0));
  const edits = [...own, ...(await referenceFinder(loaded, moved).allEdits(ids))];
  const edited = new Map(
    [...groupBy(edits, ({ file }) => file)].map(([file, all]) => [file, applyEdits(original(file), all)]),
  );
  const contents = new Map([...edited, ...refrozen(loaded, moved, edited)]);
  const files = [...contents].map(([path, content]) => ({
    path: moved(path),
    before: original(path).toString(),
    after: content.toString(),
  }));
  requireNothingLost(loaded.model, (await loadAltered(loaded, alterations(loaded, moved, contents))).model, moved);
  return { ids, edits, files };
}

export async function planMove(root: string, loaded: Loaded, from: RepoPath, named: RepoPath): Promise<MovePlan> {
  const statsOf = (path: string) => lstatSync(join(root, path), { throwIfNoEntry: false });
  const isItself = (path: string): boolean =>
    path !== from && statsOf(path)?.ino === statsOf(from)?.ino && path.toLowerCase() === from.toLowerCase();
  const to = statsOf(named)?.isDirectory() && !isItself(named) ? childPath(named, baseName(from)) : named;
  if (
    [from, to].some((path) => `${path}/`.startsWith(`${TASKS_FOLDER}/`) || `${TASKS_FOLDER}/`.startsWith(`${path}/`)) ||
    !from
  )
    throw new Failure("refused", TASK_RECORDS, "Use `ai task` to move one.");
  if (statsOf(to) && !isItself(to)) throw new Failure("conflict", `${to} exists.`, "Choose another name.");
  if (to.startsWith(`${from}/`)) throw new Failure("usage", `${from} cannot move into itself.`);
  const moved = mover(from, to);
  await requireNotIgnored(root, loaded.files, moved);
  // A collection may make ids of file names.
  const { model: after } = await loadAltered(loaded, alterations(loaded, moved, new Map()));
  const ids = new Map(
    [...loaded.model.byId].flatMap(([id, { path }]) => {
      const renamed = after.byPath.get(moved(path))?.id;
      return renamed && renamed !== id ? [[id, renamed] as const] : [];
    }),
  );
  return { ...(await complete(loaded, moved, ids)), paths: { from, to } };
}

export function planRename(loaded: Loaded, entry: Entry, id: string): Promise<MovePlan> {
  const { byId } = loaded.model;
  if (entry.kind === "task") throw new Failure("refused", TASK_RECORDS, "Cancel it, and queue a new one.");
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_./-]*$/u.test(id))
    throw new Failure("usage", `"${id}" cannot be an id.`, "Use letters, digits, and - _ . or /.");
  if (byId.has(id))
    throw new Failure("conflict", `${byId.get(id)?.path} already has the id "${id}".`, "Choose another.");
  const stay: Moved = (path) => path as RepoPath;
  const old = entry.id ?? "";
  const own = old ? referenceFinder(loaded, stay).replace(entry.path, entry.idPosition, old, id) : [];
  if (own[0]?.line !== entry.idPosition.line || entry.idPosition.line + entry.idPosition.column === 2)
    throw new Failure(
      "refused",
      `${entry.path} does not spell out its id.`,
      "Where a collection makes it of the file's name, move the file.",
    );
  return complete(loaded, stay, new Map(byId.get(old) === entry ? [[old, id]] : []), own);
}
