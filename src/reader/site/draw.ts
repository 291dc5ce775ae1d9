// Draws a site and writes it: first the pages, then the search index, which is merged while they are drawn.
import type { SitePath } from "../../model/paths.js";
import { sum } from "../../model/plain-data.js";
import type { Progress } from "../../model/progress.js";
import type { SiteFile } from "../../render/site/page.js";
import { listSearchPages } from "../../render/site/search-pages.js";
import { isSearchFile, type SiteInputs } from "../../render/site/site.js";
import { isTextFile } from "../../search/format.js";
import { type IndexFile, manifestFile } from "../../search/site-index.js";
import { type FileToPlace, type SiteChanges, writeSite } from "./folder.js";
import { type Helper, onThisThread } from "./helper.js";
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

const isTermsFile = (path: string): boolean => isSearchFile(path) && !isTextFile(path);
const asSiteFile = ({ path, content }: IndexFile): SiteFile => ({ path: path as SitePath, content: () => content });

/** With no more files than this to draw, the main thread would finish long before the search terms are merged. */
const FEW_FILES = 200;

export async function drawSite(inputs: SiteInputs, options: DrawOptions): Promise<SiteChanges & { ledger?: Ledger }> {
  const { out, helper, progress, meanwhile } = options;
  const searchPages = listSearchPages(inputs);
  const pendingTerms = helper("terms", searchPages);
  const plan = planSite(inputs);
  const ledger = options.ledger && openLedger(plan.site, out, options.ledger);
  const files: readonly FileToPlace[] = ledger ? plan.files.map(ledger.check) : plan.files;
  const toDraw = files.filter(({ keptAs }) => keptAs === undefined);
  const freerThread = toDraw.length <= FEW_FILES ? onThisThread(inputs.pageIndexes) : helper;

  const pendingText = freerThread("text", searchPages);
  const pagesWritten = await writeSite(out, files, (path) => !isSearchFile(path), freerThread, progress);
  const text = await pendingText;
  const textWritten = await writeSite(out, text.files.map(asSiteFile), isTextFile, freerThread);
  meanwhile();
  const terms = await pendingTerms;
  const rest = [manifestFile(terms, text), ...terms.files];
  const termsWritten = await writeSite(out, rest.map(asSiteFile), isTermsFile, freerThread);

  const parts = [await pagesWritten(), await textWritten(), await termsWritten()];
  const signatures = new Map(parts.flatMap((part) => [...part.signatures]));
  return {
    drawn: sum(parts.map(({ drawn }) => drawn)),
    written: sum(parts.map(({ written }) => written)),
    removed: sum(parts.map(({ removed }) => removed)),
    signatures,
    ledger: ledger?.close(signatures),
  };
}
