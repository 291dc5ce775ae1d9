// Loads again when only the text of some pages has changed, at a cost that follows the edit and not the repository.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Document } from "../../model/document.js";
import { folderOf, isPage, type RepoPath } from "../../model/paths.js";
import { inUtc } from "../../project/utc.js";
import { differsOnlyInText, revalidate } from "../../validate/revalidate.js";
import { chooseUnits, type Loaded } from "../load.js";
import { parseUnits } from "../units/parse-units.js";

/** The pages among `changed`, if nothing else has changed, and the site takes nothing from them but what is parsed. */
function editedPages(last: Loaded, changed: readonly RepoPath[]): Set<RepoPath> | undefined {
  const { root, units, opened, validation } = last;
  const { files } = validation.records.catalogue;
  const pages = new Set(changed.filter((path) => isPage(path) && units.has(path) && !opened.has(path)));
  const folders = new Set([...pages].map(folderOf));
  // Many editors save through a temporary file beside the page.
  const cameAndWent = (path: RepoPath): boolean =>
    folders.has(folderOf(path)) && !files.isFile(path) && !files.isFolder(path) && !existsSync(join(root, path));
  return pages.size > 0 && changed.every((path) => pages.has(path) || cameAndWent(path)) ? pages : undefined;
}

/** An edit may take in another file, or mention one that was left out. */
function keepsUnits(last: Loaded, pages: ReadonlySet<RepoPath>): boolean {
  if (![...pages].some((path) => last.consulted.has(path))) return true;
  const { selected, consulted } = chooseUnits(last);
  return isDeepStrictEqual([selected, consulted], [last.selected, last.consulted]);
}

/** `changed` must be all that has changed since `last`. Undefined if that needs a whole load. */
export async function reloadTexts(last: Loaded, changed: readonly RepoPath[]): Promise<Loaded | undefined> {
  const pages = editedPages(last, changed);
  if (!pages || !keepsUnits(last, pages)) return undefined;
  const edited = last.selected.filter(({ files }) => files.some((path) => pages.has(path)));
  const { units: fresh, parsed } = await inUtc(() => parseUnits(last.root, edited, last.units, { draw: true }));
  const units = new Map(last.units);
  const pageIndexes = new Map(last.pageIndexes);
  const rewritten = new Map<RepoPath, Document>();
  for (const [path, unit] of fresh) {
    const before = last.units.get(path)?.parsed.entry;
    const { entry: after, index } = unit.parsed;
    if (before?.kind !== "document" || after?.kind !== "document" || !index) return undefined;
    if (!differsOnlyInText(before, after, last.validation)) return undefined;
    units.set(path, unit);
    pageIndexes.set(path, index);
    rewritten.set(path, after);
  }
  const ignores = last.selected.flatMap(({ path }) => units.get(path)?.parsed.ignores ?? []);
  const validation = revalidate(last.validation, rewritten, ignores, last.readListed);
  return { ...last, units, parsed, pageIndexes, validation, model: validation.model };
}
