// The pipeline up to the model: list, parse what the cache does not hold, validate.

import type { CodeMap, Module } from "../model/code.js";
import type { Config } from "../model/config.js";
import { type DocsRoot, isWithin } from "../model/docs-root.js";
import type { RepoPath } from "../model/paths.js";
import { remember } from "../model/plain-data.js";
import type { Progress } from "../model/progress.js";
import type { ReadListed, Source } from "../model/source.js";
import { TASKS_FOLDER } from "../model/task-folder.js";
import { decode } from "../parse/source.js";
import { extensionSensors } from "../project/extensions.js";
import {
  findSymlinks,
  hashEvidence,
  linkFollower,
  listedReader,
  listedSampler,
  withoutDeadPictures,
} from "../project/linked-files.js";
import type { Project } from "../project/project.js";
import { findRoots } from "../project/roots.js";
import { selectUnits, type Unit } from "../project/units.js";
import { inUtc } from "../project/utc.js";
import type { SiteInputs } from "../render/site/site.js";
import { readRegularFile } from "../repo/files.js";
import { findSourceUrl } from "../repo/forge.js";
import { type Listing, listFiles } from "../repo/listing.js";
import type { PageIndex } from "../search/page-index.js";
import { isManifest } from "../validate/code/manifests.js";
import type { Symlinks } from "../validate/file-index.js";
import { type Validation, validate } from "../validate/validate.js";
import { readCache, type Units, writeCache } from "./cache.js";
import type { CodePlan } from "./code-map.js";
import { parseUnits } from "./units/parse-units.js";
import type { ParsedUnit } from "./units/parsed-unit.js";
import type { KeepThread } from "./units/workers.js";

export interface LoadOptions {
  /** False skips HTML and search terms, for callers that only want findings. */
  readonly draw: boolean;
  /** Units from an earlier load that drew them. It is asked for while git lists the files. */
  readonly cached?: () => Units;
  /** False leaves the code map out. */
  readonly code?: boolean;
  readonly progress?: Progress;
  readonly keepThread?: KeepThread;
  /** Told before validation, if any unit had to be parsed. */
  readonly onParsed?: (pageIndexes: ReadonlyMap<RepoPath, PageIndex>) => void;
  /** Told of each file other than a source that is read, now or while the site is drawn. */
  readonly onRead?: (path: RepoPath, bytes: Buffer | undefined) => void;
}

export interface RepositoryState extends Listing {
  readonly root: string;
  readonly config: Config;
  readonly roots: readonly DocsRoot[];
  readonly symlinks?: Symlinks;
  readonly readListed: ReadListed;
}

export interface Loaded extends SiteInputs, RepositoryState {
  readonly selected: readonly Unit[];
  readonly units: Units;
  /** How many units had to be parsed. */
  readonly parsed: number;
  readonly validation: Validation;
  /** The files that were read other than to be parsed or chosen, so far. */
  readonly opened: ReadonlySet<RepoPath>;
  /** The files that were read to choose the units. */
  readonly consulted: ReadonlySet<RepoPath>;
}

/** The last step, from the parsed units of some state of the repository. */
export function assemble(state: RepositoryState, results: readonly ParsedUnit[], sourceUrl?: string): Validation {
  const entries = results.flatMap(({ entry }) => entry ?? []);
  const tasks = entries.filter((entry) => entry.kind === "task");
  const ignores = results.flatMap((result) => result.ignores ?? []);
  const { readListed: read } = state;
  function readText(path: RepoPath): Source | undefined {
    const bytes = read(path);
    return bytes && decode({ path, bytes });
  }
  return validate({
    ...state,
    read,
    sourceUrl,
    entries,
    ignores,
    evidenceFiles: hashEvidence(state.root, tasks, read),
    extensionSensors: () => extensionSensors(state.config.policy, readText),
  });
}

export function chooseUnits(
  state: Pick<Loaded, "root" | "config" | "files" | "roots">,
): Pick<Loaded, "selected" | "consulted"> {
  const { root, config, files, roots } = state;
  const consulted = new Set<RepoPath>();
  // The manifest of generated files may be ignored along with them, so it is read whether git lists it or not.
  function read(path: RepoPath): Buffer | undefined {
    consulted.add(path);
    return readRegularFile(root, path);
  }
  return { selected: selectUnits({ config, files, roots, read, follow: linkFollower(root) }), consulted };
}

async function codePlan(config: Config, files: readonly RepoPath[], read: ReadListed): Promise<CodePlan | undefined> {
  if (!files.some(isManifest)) return undefined;
  const { planCode } = await import("./code-map.js");
  return planCode(config, files, read);
}

function pageIndexesOf(wanted: readonly Unit[], units: Units): Map<RepoPath, PageIndex> {
  const indexes = new Map<RepoPath, PageIndex>();
  for (const { path } of wanted) {
    const index = units.get(path)?.parsed.index;
    if (index) indexes.set(path, index);
  }
  return indexes;
}

const modulesOf = (wanted: readonly Unit[], units: Units): Module[] =>
  wanted.flatMap(({ path }) => units.get(path)?.parsed.module ?? []);

export async function load(project: Project, options: LoadOptions): Promise<Loaded> {
  const { folder: root, config } = project;
  // Git lists the files and names the remote while the cache is read.
  const listing = listFiles(project);
  const sourceUrl = config.docs.sourceUrl ?? (options.draw ? findSourceUrl(root) : undefined);
  const cached = options.cached?.() ?? new Map();
  const { files: listed, submodules } = await listing;
  const files = withoutDeadPictures(root, listed);
  const fileSet = new Set(files);
  const opened = new Set<RepoPath>();
  const read = listedReader(root, fileSet, opened);
  function readListed(path: RepoPath): Buffer | undefined {
    const bytes = read(path);
    options.onRead?.(path, bytes);
    return bytes;
  }
  const roots = await findRoots(config, files, readListed);
  const { selected, consulted } = chooseUnits({ root, config, files, roots });
  const wantsCode = options.draw && options.code !== false && config.docs.code;
  const plan = wantsCode ? await codePlan(config, files, readListed) : undefined;
  const all = [...selected, ...(plan?.units ?? [])];
  const { units, parsed } = await inUtc(() => parseUnits(root, all, cached, options));
  const pageIndexes = pageIndexesOf(all, units);
  if (parsed > 0) options.onParsed?.(pageIndexes);

  const results = selected.map(({ path }) => units.get(path)?.parsed ?? {});
  const isRead = (path: RepoPath): boolean =>
    units.get(path)?.parsed.entry !== undefined || isWithin(TASKS_FOLDER, path);
  const symlinks = findSymlinks(root, files, isRead);
  const state = { root, config, roots, files, submodules, symlinks, readListed };
  const validation = assemble(state, results, await sourceUrl);
  const { model } = validation;
  const code = plan?.link(modulesOf(plan.units, units));
  const sampleListed = remember(listedSampler(root, fileSet, opened));
  return { ...state, sampleListed, model, code, pageIndexes, selected, units, parsed, validation, opened, consulted };
}

/** The code map alone. It shares the build's cache. */
export async function loadCode(project: Project, updatesCache = true): Promise<CodeMap | undefined> {
  const { folder: root, config } = project;
  const listing = listFiles(project);
  const cached = readCache(project);
  const { files } = await listing;
  const plan = await codePlan(config, files, listedReader(root, new Set(files)));
  const { units } = await parseUnits(root, plan?.units ?? [], cached, { draw: true });
  if (updatesCache) writeCache(project, new Map([...cached, ...units]), cached);
  return plan?.link(modulesOf(plan.units, units));
}
