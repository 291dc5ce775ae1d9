// The health page: what is broken or outdated, and the documents that have no links or no owner.

import type { Diagnostic } from "../../model/diagnostic.js";
import type { Document } from "../../model/document.js";
import { groupBy } from "../../model/plain-data.js";
import { locateTaskFile } from "../../model/task-folder.js";
import { withCommas } from "../../model/wording.js";
import type { Tone } from "../badges.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { DocumentListView, LintedFileView, TileView } from "../views/site.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

/** A longer list of documents starts folded. */
const MOST_UNFOLDED = 24;

export function healthTiles(page: Page): TileView[] {
  const { broken, outdated, orphans, ownerless } = page.health();
  const healthHref = page.route === ROUTES.health ? "" : page.to(ROUTES.health);
  const tile = (anchor: string, label: string, amount: number, tone: Tone): TileView => ({
    href: `${healthHref}#${anchor}`,
    label,
    figure: withCommas(amount),
    tone: amount > 0 ? tone : "good",
  });
  return [
    tile("broken", "Broken references", broken.length, "bad"),
    tile("findings", "Other lint findings", page.model.diagnostics.length - broken.length, "warn"),
    tile("outdated", "Links to superseded", outdated.length, "warn"),
    tile("orphans", "Orphans", orphans.length, "plain"),
    tile("ownerless", "Without an owner", ownerless.length, "plain"),
  ];
}

function lintedFiles(page: Page, diagnostics: readonly Diagnostic[]): LintedFileView[] {
  const byFile = groupBy(diagnostics, ({ file }) => file);
  return [...byFile].map(([file, findings]) => {
    const entry = page.model.byPath.get(locateTaskFile(file)?.path ?? file);
    return { title: file, href: entry && page.link(entry).href, findings };
  });
}

function documentList(page: Page, documents: readonly Document[]): DocumentListView {
  return {
    open: documents.length <= MOST_UNFOLDED,
    documents: documents.map((document) => ({ ...page.link(document), path: document.path })),
  };
}

export function healthPage(page: Page): PageFrame {
  const { broken, outdated, orphans, ownerless } = page.health();
  const brokenSet = new Set(broken);
  const others = page.model.diagnostics.filter((diagnostic) => !brokenSet.has(diagnostic));
  const main = renderTemplate("site/health", {
    tiles: healthTiles(page),
    broken: lintedFiles(page, broken),
    others: lintedFiles(page, others),
    outdated: outdated.map(({ from, to, successors }) => ({
      from: page.link(from),
      to: page.link(to),
      successors: successors.map(page.link),
    })),
    orphans: documentList(page, orphans),
    ownerless: documentList(page, ownerless),
  });
  return { tab: "health", title: "Health", main };
}
