// The site as `docs serve` holds it: the ordinary build with its cache in memory, and pages drawn when asked for.
import { Failure } from "../../model/failure.js";
import type { Model } from "../../model/model.js";
import type { RepoPath } from "../../model/paths.js";
import { lazy } from "../../model/plain-data.js";
import type { Progress } from "../../model/progress.js";
import { summarySchema, USAGE_FILE } from "../../model/usage.js";
import { sha256 } from "../../parse/source.js";
import { readLocalJson } from "../../project/local-json.js";
import { openProject } from "../../project/project.js";
import { siteStyles } from "../../render/site/branding.js";
import type { Site, SiteFile } from "../../render/site/page.js";
import { isSearchFile, type SiteInputs, type SitePlan } from "../../render/site/site.js";
import { realPath, statSource } from "../../repo/files.js";
import type { Units } from "../cache.js";
import type { Loaded } from "../load.js";
import type { PublicNotes } from "../public/documents.js";
import { loadSite } from "../site/inputs.js";
import { planSite } from "../site/plan.js";
import { digestOfInputs, type Reads, recordReads } from "../site/stamp.js";
import { unusedLogTest } from "./logs.js";
import { type Moves, trackMoves } from "./moves.js";
import { reloadTexts } from "./reload.js";

/** All that a request can reach. */
interface Served {
  readonly site: Site;
  find(path: string): SiteFile | undefined;
}

/** What a site was made from. */
interface Sources {
  readonly loaded: Loaded;
  readonly reads: Reads;
  readonly inputs: SiteInputs;
  readonly notes?: PublicNotes;
}

export interface LiveSite {
  readonly siteId: string;
  /** Changes with anything that the site is made from, private or not, so no page is told it. */
  revision(): string;
  /** Of the whole repository, also where only its public part is served. */
  readonly model: Model;
  readonly units: Units;
  readonly notes?: PublicNotes;
  readonly failure?: string;
  /** Absent while a public site cannot be built. */
  readonly served?: Served;
  readonly sources: Sources;
  readonly moves: Moves;
  isUnusedLog(path: RepoPath): boolean;
}

export interface LiveSetting {
  readonly root: string;
  readonly isPublic: boolean;
}

const byPath = (files: readonly SiteFile[]): Map<string, SiteFile> => new Map(files.map((file) => [file.path, file]));

function servedFrom(plan: SitePlan): Served {
  const files = byPath(plan.files);
  const searchFiles = lazy(() => byPath(plan.searchFiles()));
  return {
    site: plan.site,
    find: (path) => files.get(path) ?? (isSearchFile(path) ? searchFiles().get(path) : undefined),
  };
}

async function loadAll({ root, isPublic }: LiveSetting, cached: Units, progress?: Progress): Promise<Sources> {
  const { reads, onRead } = recordReads();
  const options = { cached: () => cached, progress, onRead };
  const { loaded, inputs, notes } = await loadSite(openProject(root), isPublic, options);
  const usage = isPublic ? undefined : readLocalJson(root, USAGE_FILE, summarySchema);
  return { loaded, reads, notes, inputs: { ...inputs, usage } };
}

/** With `earlier`, only the text of some documents differs from that site's. */
function siteFrom(
  { root, isPublic }: LiveSetting,
  sources: Sources,
  earlier?: Site,
): Omit<LiveSite, "moves"> & { served: Served } {
  const { loaded, reads, inputs, notes } = sources;
  const served = servedFrom(planSite(inputs, earlier));
  const signatureOf = (path: RepoPath) => statSource(root, realPath(root, path) ?? path)?.signature;
  const madeFrom = () => [digestOfInputs(loaded, reads, "hash", signatureOf), siteStyles(served.site), inputs.usage];
  const revision = lazy(() => sha256(JSON.stringify(madeFrom())));
  const { model, units } = loaded;
  const siteId = sha256(`${root} ${isPublic}`);
  return { siteId, revision, model, units, notes, served, sources, isUnusedLog: unusedLogTest(loaded, reads) };
}

export async function buildLiveSite(setting: LiveSetting, cached: Units, progress?: Progress): Promise<LiveSite> {
  const built = siteFrom(setting, await loadAll(setting, cached, progress));
  return { ...built, moves: trackMoves(built.served.site) };
}

async function rebuild(setting: LiveSetting, last: LiveSite, changed: readonly RepoPath[]): Promise<LiveSite> {
  const { sources, served, failure, moves } = last;
  // What is public depends on every page's text, and a build that failed has missed changes.
  const loaded = setting.isPublic || failure ? undefined : await reloadTexts(sources.loaded, changed);
  const built = loaded
    ? siteFrom(setting, { ...sources, loaded, inputs: { ...loaded, usage: sources.inputs.usage } }, served?.site)
    : siteFrom(setting, await loadAll(setting, last.units));
  moves.follow(built.served.site);
  return { ...built, moves };
}

/**
 * A build that fails, as on a half-typed configuration, says why and leaves the last site up. A public site comes down,
 * since what it holds may be public no longer.
 */
export async function rebuildLiveSite(
  setting: LiveSetting,
  last: LiveSite,
  changed: readonly RepoPath[],
): Promise<LiveSite> {
  try {
    return await rebuild(setting, last, changed);
  } catch (error) {
    const { message } = error as Error;
    const fix = error instanceof Failure ? error.fix : undefined;
    const failure = fix ? `${message}\n${fix}` : message;
    return { ...last, failure, served: setting.isPublic ? undefined : last.served, isUnusedLog: () => false };
  }
}
