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
import { isSearchFile, type SitePlan } from "../../render/site/site.js";
import { realPath, statSource } from "../../repo/files.js";
import type { Units } from "../cache.js";
import type { PublicNotes } from "../public/documents.js";
import { loadSite } from "../site/inputs.js";
import { planSite } from "../site/plan.js";
import { digestOfInputs, recordReads } from "../site/stamp.js";
import { unusedLogTest } from "./logs.js";
import { type Moves, trackMoves } from "./moves.js";

/** All that a request can reach. */
interface Served {
  readonly site: Site;
  find(path: string): SiteFile | undefined;
}

export interface LiveSite {
  readonly siteId: string;
  /** Changes with anything that the site is made from, private or not, so no page is told it. */
  readonly revision: string;
  /** Of the whole repository, also where only its public part is served. */
  readonly model: Model;
  readonly units: Units;
  readonly notes?: PublicNotes;
  readonly failure?: string;
  /** Absent while a public site cannot be built. */
  readonly served?: Served;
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

async function buildOnce({ root, isPublic }: LiveSetting, cached: Units, progress?: Progress) {
  const { reads, onRead } = recordReads();
  const { loaded, inputs, notes } = await loadSite(openProject(root), isPublic, {
    cached: () => cached,
    progress,
    onRead,
  });
  const usage = isPublic ? undefined : readLocalJson(root, USAGE_FILE, summarySchema);
  const served = servedFrom(planSite({ ...inputs, usage }));
  const signatureOf = (path: RepoPath) => statSource(root, realPath(root, path) ?? path)?.signature;
  const madeFrom = [digestOfInputs(loaded, reads, "hash", signatureOf), siteStyles(served.site), usage];
  const revision = sha256(JSON.stringify(madeFrom));
  const { model, units } = loaded;
  const siteId = sha256(`${root} ${isPublic}`);
  return { siteId, revision, model, units, notes, served, isUnusedLog: unusedLogTest(loaded, reads) };
}

export async function buildLiveSite(setting: LiveSetting, cached: Units, progress?: Progress): Promise<LiveSite> {
  const built = await buildOnce(setting, cached, progress);
  return { ...built, moves: trackMoves(built.served.site) };
}

/**
 * A build that fails, as on a half-typed configuration, says why and leaves the last site up. A public site comes down,
 * since what it holds may be public no longer.
 */
export async function rebuildLiveSite(setting: LiveSetting, last: LiveSite): Promise<LiveSite> {
  try {
    const built = await buildOnce(setting, last.units);
    last.moves.follow(built.served.site);
    return { ...built, moves: last.moves };
  } catch (error) {
    const { message } = error as Error;
    const fix = error instanceof Failure ? error.fix : undefined;
    const failure = fix ? `${message}\n${fix}` : message;
    return { ...last, failure, served: setting.isPublic ? undefined : last.served, isUnusedLog: () => false };
  }
}
