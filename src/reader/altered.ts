// The model of the repository as it would be with some files changed: as it was at a commit, or as a move would leave it.

import type { Config, Layer } from "../model/config.js";
import type { Model } from "../model/model.js";
import { PLAIN_CONFIG, PLANE_CONFIG, type RepoPath } from "../model/paths.js";
import { unique } from "../model/plain-data.js";
import type { ReadListed, SourceFile } from "../model/source.js";
import { parseConfig } from "../parse/config.js";
import { decode } from "../parse/source.js";
import { linkFollower } from "../project/linked-files.js";
import { findRoots } from "../project/roots.js";
import { selectUnits } from "../project/units.js";
import { inUtc } from "../project/utc.js";
import { assemble, type Loaded, type RepositoryState } from "./load.js";
import { parseFiles } from "./units/parse-files.js";
import type { ParsedUnit } from "./units/parsed-unit.js";

/** Each file's other content; undefined for one that is not there. */
export type Alterations = ReadonlyMap<RepoPath, Buffer | undefined>;

const CONFIG_FILES = [PLANE_CONFIG, PLAIN_CONFIG];

/** Those of the files that are there. */
function readFiles(paths: readonly RepoPath[], read: ReadListed): SourceFile[] {
  return paths.flatMap((path) => {
    const bytes = read(path);
    return bytes ? { path, bytes } : [];
  });
}

/** The configuration with the project's own file read again, and the other layers as they are. */
function rereadConfig({ layers }: Config, read: ReadListed): Config {
  const named = (...names: Layer["name"][]) => layers.filter(({ name }) => names.includes(name));
  const [file] = readFiles(CONFIG_FILES, read);
  const project: Layer[] = file ? [{ name: "project", source: decode(file) }] : [];
  return parseConfig([...named("local"), ...project, ...named("env", "flag")]);
}

/** Only the units that differ are parsed. */
export async function loadAltered(loaded: Loaded, altered: Alterations): Promise<RepositoryState & { model: Model }> {
  const isAltered = (path: RepoPath): boolean => altered.has(path);
  const isGone = (path: RepoPath): boolean => isAltered(path) && !altered.get(path);
  const readListed: ReadListed = (path) => (isAltered(path) ? altered.get(path) : loaded.readListed(path));
  const named = unique([...loaded.files, ...altered.keys()]);
  const files = named.filter((path) => !isGone(path)).sort();
  const config = CONFIG_FILES.some(isAltered) ? rereadConfig(loaded.config, readListed) : loaded.config;

  const roots = await findRoots(config, files, readListed);
  const loadedUnits = new Set(loaded.selected.map((unit) => JSON.stringify(unit)));
  const results: ParsedUnit[] = [];
  for (const unit of selectUnits({ config, files, roots, read: readListed, follow: linkFollower(loaded.root) })) {
    const isSame = loadedUnits.has(JSON.stringify(unit)) && !unit.files.some(isAltered);
    const known = isSame ? loaded.units.get(unit.path)?.parsed : undefined;
    results.push(known ?? (await inUtc(() => parseFiles(unit, readFiles(unit.files, readListed), false))));
  }
  const { root, submodules } = loaded;
  const symlinks = new Map([...(loaded.symlinks ?? [])].filter((ends) => !ends.some(isGone)));
  const state = { root, config, roots, files, submodules, symlinks, readListed };
  return { ...state, model: assemble(state, results).model };
}
