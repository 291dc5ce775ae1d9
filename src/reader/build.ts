// `docs build`: load, render, write.
import { lazy } from "../model/collections.js";
import type { Model } from "../model/model.js";
import { PLANE, type RepoPath } from "../model/paths.js";
import type { Progress } from "../model/progress.js";
import type { Project } from "../project/project.js";
import { asSiteFiles, isSearchFile, type SiteInputs, type SitePlan } from "../render/site/site.js";
import { writablePath } from "../repo/files.js";
import { keep, readCache, readKept, writeCache } from "./cache.js";
import { openHelper } from "./helper.js";
import { load } from "./load.js";
import { planSite } from "./plan-site.js";
import { claimFolder, writeSite } from "./site-folder.js";
import { type SiteStamp, stampSite, sumOf } from "./site-stamp.js";
import { wantsThread } from "./workers.js";

export interface BuildOptions {
  /** An absolute path. By default `.ai/_site`, or `_site` where there is no plane. */
  readonly out?: string;
  /** False neither reads nor writes the cache. */
  readonly cache?: boolean;
  /** Publishes only the documents marked `visibility: public`. */
  readonly public?: boolean;
  readonly progress?: Progress;
}

export interface BuildResult {
  readonly out: string;
  readonly model: Model;
  /** How many of the documents are in the site. */
  readonly published: number;
  readonly files: number;
  readonly parsed: number;
  readonly written: number;
  readonly removed: number;
}

const STAMP = "site";
/** With fewer pages, a thread costs more than it saves. */
const PAGES_FOR_A_HELPER = 300;

async function drawSite(inputs: SiteInputs, out: string, progress: Progress | undefined, meanwhile: () => unknown) {
  const helper = openHelper(wantsThread(inputs.pageIndexes.size >= PAGES_FOR_A_HELPER));
  try {
    const plan = planSite(inputs);
    const index = helper.run("index", plan.searchPages());
    const pages = await writeSite(out, plan.files, (path) => !isSearchFile(path), helper, progress);
    const search = await writeSite(out, asSiteFiles(await index), isSearchFile, helper);
    await meanwhile();
    return { written: (await pages.written) + (await search.written), removed: pages.removed + search.removed };
  } finally {
    helper.close();
  }
}

export async function build(
  project: Project,
  { out: chosen, cache = true, public: isPublic = false, progress }: BuildOptions = {},
): Promise<BuildResult> {
  const out = chosen ?? writablePath(project.folder, project.hasPlane ? `${PLANE}/_site` : "_site");
  const earlier = claimFolder(out);
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const reads = new Map<RepoPath, string>();
  const onRead = (path: RepoPath, bytes: Buffer | undefined) => reads.has(path) || reads.set(path, sumOf(bytes));
  const loaded = await load(project, {
    draw: true,
    code: !isPublic,
    cached,
    progress,
    onRead: cache ? onRead : undefined,
  });
  const { model, parsed, units } = loaded;
  const inputs = isPublic ? await (await import("./public.js")).publicOnly(project.folder, loaded) : loaded;
  const result = { out, model, published: inputs.model.documents.length, parsed };
  const keepUnits = () => cached && writeCache(project, units, cached());

  const last = cache && parsed === 0 ? readKept<SiteStamp>(project, STAMP) : undefined;
  for (const path of last?.read ?? []) if (!reads.has(path)) loaded.readListed(path);
  if (last && last.digest === stampSite(loaded, reads, `${isPublic}`, out, earlier).digest) {
    await keepUnits();
    return { ...result, files: earlier.size, written: 0, removed: 0 };
  }
  const changes = await drawSite(inputs, out, progress, keepUnits);
  const files = claimFolder(out);
  if (cache) keep(project, [[STAMP, stampSite(loaded, reads, `${isPublic}`, out, files)]]);
  return { ...result, files: files.size, ...changes };
}

/** The site as a build would draw it, with nothing written but the cache. */
export async function draftSite(project: Project, { cache = true, progress }: BuildOptions): Promise<SitePlan> {
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const loaded = await load(project, { draw: true, cached, progress });
  if (cached) writeCache(project, loaded.units, cached());
  return planSite(loaded);
}
