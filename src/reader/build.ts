// `docs build`: load, render, write.

import type { Model } from "../model/model.js";
import { PLANE } from "../model/paths.js";
import { lazy } from "../model/plain-data.js";
import type { Progress } from "../model/progress.js";
import type { Project } from "../project/project.js";
import type { SitePlan } from "../render/site/site.js";
import { writablePath } from "../repo/files.js";
import { readCache, readStored, store, writeCache } from "./cache.js";
import { load } from "./load.js";
import type { PublicNotes } from "./public/documents.js";
import { drawSite } from "./site/draw.js";
import { claimFolder } from "./site/folder.js";
import { loadSite } from "./site/inputs.js";
import { planSite } from "./site/plan.js";
import { recordReads, type SiteStamp, stampSite } from "./site/stamp.js";

export interface BuildOptions {
  /** An absolute path. By default `.ai/_site`, or `_site` where there is no plane. */
  readonly out?: string;
  /** False neither reads nor writes the cache. */
  readonly cache?: boolean;
  /** Publishes only the documents marked `visibility: public`, and what `docs.public` names. */
  readonly public?: boolean;
  readonly progress?: Progress;
}

export interface BuildResult extends Partial<PublicNotes> {
  readonly out: string;
  readonly model: Model;
  /** How many of the documents are in the site. */
  readonly published: number;
  readonly files: number;
  readonly parsed: number;
  readonly written: number;
  readonly removed: number;
}

/** The name under which the cache holds the last site's stamp. */
const STAMP = "site";

export async function build(project: Project, options: BuildOptions = {}): Promise<BuildResult> {
  const { cache = true, public: isPublic = false, progress } = options;
  const out = options.out ?? writablePath(project.folder, project.hasPlane ? `${PLANE}/_site` : "_site");
  const earlier = claimFolder(out);
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const { reads, onRead } = recordReads();
  const loading = { cached, progress, onRead: cache ? onRead : undefined };
  const { loaded, inputs, notes } = await loadSite(project, isPublic, loading);
  const { model, parsed, units } = loaded;
  const result = { out, model, published: inputs.model.documents.length, ...notes, parsed };
  const stampOf = (files: Iterable<string>): SiteStamp => stampSite(loaded, reads, isPublic, out, files);
  function storeUnits(): void {
    if (cached) writeCache(project, units, cached());
  }

  const last = cache && parsed === 0 ? readStored<SiteStamp>(project, STAMP) : undefined;
  // The last build read more files as it drew, such as pictures. Reading them again adds their sums to `reads`.
  for (const path of last?.read ?? []) if (!reads.has(path)) loaded.readListed(path);
  if (last && last.digest === stampOf(earlier).digest) {
    storeUnits();
    return { ...result, files: earlier.size, written: 0, removed: 0 };
  }
  const changes = await drawSite(inputs, out, progress, storeUnits);
  const files = claimFolder(out);
  if (cache) store(project, [{ name: STAMP, value: stampOf(files) }]);
  return { ...result, files: files.size, ...changes };
}

/** The site as a build would draw it, with nothing written but the cache. */
export async function draftSite(project: Project, { cache = true, progress }: BuildOptions): Promise<SitePlan> {
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const loaded = await load(project, { draw: true, cached, progress });
  if (cached) writeCache(project, loaded.units, cached());
  return planSite(loaded);
}
