// Draws a site and writes it: first the pages, then the search index, which is merged while they are drawn.
import type { Progress } from "../../model/progress.js";
import type { SitePath } from "../../model/paths.js";
import type { SiteFile } from "../../render/site/page.js";
import { isSearchFile, type SiteInputs } from "../../render/site/site.js";
import type { IndexFile } from "../../search/site-index.js";
import { wantsThread } from "../units/workers.js";
import { writeSite } from "./folder.js";
import { openHelper } from "./helper.js";
import { planSite } from "./plan.js";

/** With fewer pages, a thread costs more than it saves. */
const PAGES_FOR_A_HELPER = 300;

const asSiteFile = ({ path, content }: IndexFile): SiteFile => ({ path: path as SitePath, content: () => content });

/** `meanwhile` is work for the main thread while the helper writes the last files. */
export async function drawSite(
  inputs: SiteInputs,
  out: string,
  progress: Progress | undefined,
  meanwhile: () => void,
): Promise<{ written: number; removed: number }> {
  const helper = openHelper(wantsThread(inputs.pageIndexes.size >= PAGES_FOR_A_HELPER));
  try {
    const plan = planSite(inputs);
    const index = helper.index(plan.searchPages());
    const pages = await writeSite(out, plan.files, (path) => !isSearchFile(path), helper, progress);
    const search = await writeSite(out, (await index).map(asSiteFile), isSearchFile, helper);
    meanwhile();
    return { written: (await pages.written) + (await search.written), removed: pages.removed + search.removed };
  } finally {
    helper.close();
  }
}
