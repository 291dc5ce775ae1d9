// The model of the repository as it would be with some files changed: as it was at a commit, or as a move would leave it.
import type { Layer } from "../model/config.js";
import type { Model } from "../model/model.js";
import { PLAIN_CONFIG, PLANE_CONFIG, type RepoPath } from "../model/paths.js";
import type { Source } from "../model/source.js";
import { parseConfig } from "../parse/config.js";
import { decode } from "../parse/source.js";
import type { ReadListed } from "../project/linked-files.js";
import { selectUnits } from "../project/units.js";
import { inUtc } from "../project/utc.js";
import { assemble, type Loaded } from "./load.js";
import { type ParsedUnit, parseFiles } from "./parse-files.js";

/** Each file's other content; undefined for one that is not there. */
export type Alterations = ReadonlyMap<RepoPath, Buffer | undefined>;

function withProjectLayer(layers: readonly Layer[], source: Source | undefined): Layer[] {
  const named = (...names: string[]) => layers.filter(({ name }) => names.includes(name));
  return [...named("local"), ...(source ? [{ name: "project", source } as const] : []), ...named("env", "flag")];
}

/** Only the units that differ are parsed. */
export async function loadAltered(
  loaded: Loaded,
  altered: Alterations,
): Promise<{ model: Model; readListed: ReadListed }> {
  const readListed: ReadListed = (path) => (altered.has(path) ? altered.get(path) : loaded.readListed(path));
  const files = [...new Set([...loaded.files, ...altered.keys()])]
    .filter((path) => !altered.has(path) || altered.get(path))
    .sort();
  const sourcesOf = (paths: readonly RepoPath[]) =>
    paths.flatMap((path) => [readListed(path) ?? []].flat().map((bytes) => ({ path, bytes })));
  const configFiles = [PLANE_CONFIG, PLAIN_CONFIG];
  const config = configFiles.some((path) => altered.has(path))
    ? parseConfig(withProjectLayer(loaded.config.layers, sourcesOf(configFiles).map(decode)[0]))
    : loaded.config;

  const present = new Set(loaded.selected.map((unit) => JSON.stringify(unit)));
  const results: ParsedUnit[] = [];
  for (const unit of selectUnits(config, files, readListed)) {
    const same = present.has(JSON.stringify(unit)) && !unit.files.some((path) => altered.has(path));
    const known = same ? loaded.units.get(unit.path)?.parsed : undefined;
    results.push(known ?? (await inUtc(() => parseFiles(unit, sourcesOf(unit.files), false))));
  }
  return { model: assemble({ config, files, submodules: loaded.submodules, readListed }, results), readListed };
}
