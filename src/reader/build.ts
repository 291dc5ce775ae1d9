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
import { claimFolder, type Signatures } from "./site/folder.js";
import { type HelperSlot, openHelperSlot } from "./site/helper.js";
import { loadSite } from "./site/inputs.js";
import type { Ledger } from "./site/ledger.js";
import { planSite } from "./site/plan.js";
import { digestOfInputs, recordReads, type SiteStamp, stampSite } from "./site/stamp.js";
import { statSiteFile } from "./site/write-files.js";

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
  readonly drawn: number;
  readonly written: number;
  readonly removed: number;
}

/** The names under which the cache holds what it knows of the last site. */
const STAMP = "site";
const LEDGER = "pages";

const asTheyStand = (out: string, files: Iterable<string>): Signatures =>
  new Map([...files].map((path) => [path, statSiteFile(out, path)?.signature]));

export async function build(project: Project, options: BuildOptions = {}): Promise<BuildResult> {
  const slot = openHelperSlot();
  try {
    return await buildWith(project, options, slot);
  } finally {
    slot.close();
  }
}

async function buildWith(project: Project, options: BuildOptions, slot: HelperSlot): Promise<BuildResult> {
  const { helperFor, keepThread } = slot;
  const { cache = true, public: isPublic = false, progress } = options;
  const out = options.out ?? writablePath(project.folder, project.hasPlane ? `${PLANE}/_site` : "_site");
  const filesInFolder = claimFolder(out);
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const { reads, onRead } = recordReads();
  const loading = { cached, progress, onRead: cache ? onRead : undefined, onParsed: helperFor, keepThread };
  const { loaded, inputs, notes } = await loadSite(project, isPublic, loading);
  const { model, parsed, units } = loaded;
  const result = { out, model, published: inputs.model.documents.length, ...notes, parsed };
  const stampOf = (files: Signatures): SiteStamp => stampSite(loaded, reads, isPublic, out, files);
  function storeUnits(): void {
    if (cached) writeCache(project, units, cached());
  }

  const lastStamp = cache && parsed === 0 ? readStored<SiteStamp>(project, STAMP) : undefined;
  // The last build read more files as it drew, such as pictures. Reading them again adds their sums to `reads`.
  for (const path of lastStamp?.read ?? []) if (!reads.has(path)) loaded.readListed(path);
  if (lastStamp && lastStamp.digest === stampOf(asTheyStand(out, filesInFolder)).digest) {
    storeUnits();
    return { ...result, files: filesInFolder.size, drawn: 0, written: 0, removed: 0 };
  }
  const outline = (): string => digestOfInputs(loaded, reads, "outline");
  // A public page's text also depends on which other pages are public, and the ledger knows nothing of that.
  const forLedger = cache && !isPublic ? { last: readStored<Ledger>(project, LEDGER), units, outline } : undefined;
  const drawing = { out, helper: helperFor(inputs.pageIndexes), ledger: forLedger, progress, meanwhile: storeUnits };
  const { signatures, ledger, ...changes } = await drawSite(inputs, drawing);
  if (cache) store(project, [{ name: STAMP, value: stampOf(signatures) }]);
  if (ledger) store(project, [{ name: LEDGER, value: ledger }]);
  return { ...result, files: signatures.size, ...changes };
}

/** The site as a build would draw it, with nothing written but the cache. */
export async function draftSite(project: Project, { cache = true, progress }: BuildOptions): Promise<SitePlan> {
  const cached = cache ? lazy(() => readCache(project)) : undefined;
  const loaded = await load(project, { draw: true, cached, progress });
  if (cached) writeCache(project, loaded.units, cached());
  return planSite(loaded);
}
