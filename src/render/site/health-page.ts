// What is broken, outdated or adrift.
import { groupBy } from "../../model/collections.js";
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Document } from "../../model/document.js";
import { locateTaskFile } from "../../model/task-folder.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";

export function healthTiles(page: Page) {
  const { broken, outdated, orphans, ownerless } = page.health();
  const others = page.model.diagnostics.length - broken.length;
  const tiles = [
    ["broken", "Broken references", broken.length, "bad"],
    ["findings", "Other lint findings", others, "warn"],
    ["outdated", "Links to superseded", outdated.length, "warn"],
    ["orphans", "Orphans", orphans.length, "plain"],
    ["ownerless", "Without an owner", ownerless.length, "plain"],
  ] as const;
  return tiles.map(([anchor, label, amount, tone]) => ({
    href: `${page.route === ROUTES.health ? "" : page.to(ROUTES.health)}#${anchor}`,
    label,
    amount,
    tone: amount > 0 ? tone : "good",
  }));
}

export function healthPage(page: Page): PageFrame {
  const { diagnostics, byPath } = page.model;
  const { broken, outdated, orphans, ownerless } = page.health();
  const byFile = (found: readonly Diagnostic[]) =>
    [...groupBy(found, ({ file }) => file)].map(([file, findings]) => {
      const entry = byPath.get(locateTaskFile(file)?.path ?? file);
      return { file, findings, href: entry && page.link(entry).href };
    });
  const listed = (document: Document) => ({ ...page.link(document), path: document.path });
  const isBroken = new Set(broken);
  const main = renderTemplate("site/health", {
    tiles: healthTiles(page),
    broken: byFile(broken),
    others: byFile(diagnostics.filter((found) => !isBroken.has(found))),
    outdated: outdated.map(({ from, to, successors }) => ({
      from: page.link(from),
      to: page.link(to),
      successors: successors.map(page.link),
    })),
    orphans: orphans.map(listed),
    ownerless: ownerless.map(listed),
  });
  return { tab: "health", title: "Health", main };
}
