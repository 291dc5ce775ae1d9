// Draws a site and writes it: first the pages, then the search index, which is merged while they are drawn.
import type { SitePath } from "../../model/paths.js";
import type { Progress } from "../../model/progress.js";
import type { SiteFile } from "../../render/site/page.js";
import { isSearchFile, type SiteInputs } from "../../render/site/site.js";
import type { IndexFile } from "../../search/site-index.js";
import { type SiteChanges, writeSite } from "./folder.js";
import type { Helper } from "./helper.js";
import { type Ledger, type LedgerSetting, openLedger } from "./ledger.js";
import { planSite } from "./plan.js";

export interface DrawOptions {
  readonly out: string;
  readonly helper: Helper;
  /** Without it, every file is drawn. */
  readonly ledger?: LedgerSetting;
  readonly progress?: Progress;
  /** Work for the main thread while the helper catches up. */
  readonly meanwhile: () => void;
}

const asSiteFile = ({ path, content }: IndexFile): SiteFile => ({ path: path as SitePath, content: () => content });

export async function drawSite(inputs: SiteInputs, options: DrawOptions): Promise<SiteChanges & { ledger?: Ledger }> {
  const { out, helper, progress, meanwhile } = options;
  const plan = planSite(inputs);
  const index = helper.index(plan.searchPages());
  const ledger = options.ledger && openLedger(plan.site, out, options.ledger);
  const files = ledger ? plan.files.map(ledger.check) : plan.files;
  const pagesWritten = await writeSite(out, files, (path) => !isSearchFile(path), helper, progress);
  meanwhile();
  const searchWritten = await writeSite(out, (await index).map(asSiteFile), isSearchFile, helper);
  const pages = await pagesWritten();
  const search = await searchWritten();
  return {
    drawn: pages.drawn + search.drawn,
    written: pages.written + search.written,
    removed: pages.removed + search.removed,
    signatures: new Map([...pages.signatures, ...search.signatures]),
    ledger: ledger?.close(pages.signatures),
  };
}
