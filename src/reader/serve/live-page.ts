// What an address shows in `docs serve`, and what the page that is open there is told.
import { unescape as percentDecode } from "node:querystring";
import type { LiveStatus } from "../../model/live-status.js";
import { ROUTES } from "../../render/router.js";
import { notFoundPage } from "../../render/site/not-found-page.js";
import type { LiveSite } from "./live-site.js";
import { pageDigest } from "./page-digest.js";

/** It gives no reason, since that may name what is private. */
const NOTHING_PUBLIC = [
  '<!doctype html><html lang="en"><meta charset="utf-8"><title>Nothing to publish</title>',
  '<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="color-scheme" content="light dark">',
  '<body style="max-width: 40rem; margin: 4rem auto; padding: 0 1rem; font-family: system-ui, sans-serif">',
  "<h1>Nothing to publish</h1><p>The public site cannot be built. The terminal says why.</p></body></html>",
].join("");

export interface OpenPage {
  /** Its address's path, as the browser has it. */
  readonly pathname: string;
  /** The repository path that it shows, or empty. */
  readonly source: string;
}

export const sitePathOf = (pathname: string): string => percentDecode(pathname.slice(1)) || ROUTES.overview.path;

export function drawLivePage({ served }: LiveSite, pathname: string): { status: number; html: string; digest: string } {
  if (!served) return { status: 503, html: NOTHING_PUBLIC, digest: "" };
  const path = sitePathOf(pathname);
  const file = path.endsWith(".html") ? served.find(path) : undefined;
  const html = String((file ?? notFoundPage(served.site, pathname.slice(1))).content());
  return { status: file ? 200 : 404, html, digest: pageDigest(html, served.find) };
}

export function statusOf(live: LiveSite, { pathname, source }: OpenPage): LiveStatus {
  const { siteId, served, failure, moves } = live;
  const { status, digest } = drawLivePage(live, pathname);
  if (!served) return { siteId, digest, here: [], elsewhere: 0 };
  // The front page's address always has a page, though its document may have moved away.
  const mayHaveMoved = status === 404 || source !== "";
  const movedTo = mayHaveMoved ? moves.newRoute(sitePathOf(pathname), source)?.url : undefined;
  const { diagnostics } = served.site.model;
  const here = diagnostics.filter(({ file }) => source && (file === source || file.startsWith(`${source}/`)));
  return { siteId, digest, movedTo, failure, here, elsewhere: diagnostics.length - here.length };
}
