// The site as `docs serve` holds it: the ordinary build with its cache in memory, and pages drawn when asked for.
import { randomUUID } from "node:crypto";
import { Failure } from "../../model/failure.js";
import type { Model } from "../../model/model.js";
import { lazy } from "../../model/plain-data.js";
import type { Progress } from "../../model/progress.js";
import { summarySchema, USAGE_FILE } from "../../model/usage.js";
import { readLocalJson } from "../../project/local-json.js";
import { openProject } from "../../project/project.js";
import type { SiteFile } from "../../render/site/page.js";
import { isSearchFile } from "../../render/site/site.js";
import type { Units } from "../cache.js";
import { load } from "../load.js";
import { planSite } from "../site/plan.js";

export interface LiveSite {
  readonly revision: string;
  readonly model: Model;
  readonly units: Units;
  readonly failure?: string;
  find(path: string): SiteFile | undefined;
}

const byPath = (files: readonly SiteFile[]): Map<string, SiteFile> => new Map(files.map((file) => [file.path, file]));

export async function buildLiveSite(root: string, cached: Units, progress?: Progress): Promise<LiveSite> {
  const loaded = await load(openProject(root), { draw: true, cached: () => cached, progress });
  const usage = readLocalJson(root, USAGE_FILE, summarySchema);
  const plan = planSite({ ...loaded, usage });
  const files = byPath(plan.files);
  const searchFiles = lazy(() => byPath(plan.searchFiles()));
  return {
    revision: randomUUID(),
    model: loaded.model,
    units: loaded.units,
    find: (path) => files.get(path) ?? (isSearchFile(path) ? searchFiles().get(path) : undefined),
  };
}

/** A build that fails, as on a half-typed configuration, leaves the last site up and says why. */
export async function rebuildLiveSite(root: string, site: LiveSite): Promise<LiveSite> {
  try {
    return await buildLiveSite(root, site.units);
  } catch (error) {
    const { message } = error as Error;
    const fix = error instanceof Failure ? error.fix : undefined;
    return { ...site, failure: fix ? `${message}\n${fix}` : message };
  }
}
