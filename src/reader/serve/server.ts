// Answers requests from the live site. A request only picks among its files, so nothing outside the site can be served.
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { lookup } from "mrmime";
import type { DiskFile } from "../../render/site/linked-files.js";
import { chunksOf } from "../../repo/chunks.js";
import { readPackageFile } from "../../repo/package-files.js";
import { byteRange } from "./byte-range.js";
import { drawLivePage, type OpenPage, sitePathOf, statusOf } from "./live-page.js";
import type { LiveSite } from "./live-site.js";

const EVENTS = "/_live/events";
const SCRIPT = "/_live/live.js";
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;
const BODY_END = /<\/body>(?=\s*<\/html>\s*$)/;

export interface Responder {
  respond(request: IncomingMessage, response: ServerResponse): void;
  /** Tells every open page that the site has been built again. */
  announce(): void;
}

/** `name` is a file's name or extension, which gives the content's type. */
function headersFor(name: string, isText: boolean): Record<string, string> {
  const type = lookup(name) ?? "application/octet-stream";
  return {
    "Content-Type": isText || type.startsWith("text/") ? `${type}; charset=utf-8` : type,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    // The site's data are scripts, which a page of any origin could otherwise load and read.
    "Cross-Origin-Resource-Policy": "same-origin",
  };
}

function send(response: ServerResponse, status: number, name: string, content: string | Uint8Array): void {
  response.writeHead(status, headersFor(name, typeof content === "string"));
  response.end(content);
}

function sendCopy(response: ServerResponse, name: string, { absolute, size }: DiskFile): void {
  const range = byteRange(response.req.headers.range, size);
  const { start, end } = range ?? { start: 0, end: size };
  if (range && start === end) {
    response.writeHead(416, { "Content-Range": `bytes */${size}` }).end();
    return;
  }
  if (range) response.setHeader("Content-Range", `bytes ${start}-${end - 1}/${size}`);
  const headers = { ...headersFor(name, false), "Accept-Ranges": "bytes", "Content-Length": end - start };
  response.writeHead(range ? 206 : 200, headers);
  // A browser drops the connection when it seeks, and the file may have gone. Either ends only this answer.
  pipeline(chunksOf(absolute, start, end), response).catch(() => undefined);
}

/** A missing page gets the script too, so that it reloads once the page is there. */
function sendPage(response: ServerResponse, site: LiveSite, pathname: string): void {
  const { status, html, digest } = drawLivePage(site, pathname);
  const data = `data-events="${EVENTS}" data-site-id="${site.siteId}" data-digest="${digest}" data-status="${status}"`;
  send(response, status, "html", html.replace(BODY_END, `<script src="${SCRIPT}" ${data}></script></body>`));
}

function sendFromSite(response: ServerResponse, site: LiveSite, pathname: string): void {
  const path = sitePathOf(pathname);
  const file = site.served?.find(path);
  if (file?.original) sendCopy(response, path, file.original);
  else if (file && !path.endsWith(".html")) send(response, 200, path, file.content());
  else sendPage(response, site, pathname);
}

function refusalOf(
  { headers, method }: IncomingMessage,
  address: string,
): { status: number; text: string } | undefined {
  // A foreign name here is a page elsewhere that has pointed its own host at this machine.
  if (!OWN_HOST.test(headers.host ?? ""))
    return { status: 403, text: "This server answers only to 127.0.0.1 and localhost.\n" };
  if (method !== "GET" && method !== "HEAD") return { status: 405, text: "This site is read-only.\n" };
  if (!URL.canParse(address)) return { status: 400, text: "Bad request.\n" };
  return undefined;
}

export function createResponder(current: () => LiveSite): Responder {
  /** Each open page, by its stream of events. */
  const listeners = new Map<ServerResponse, OpenPage>();

  function tell(response: ServerResponse, page: OpenPage): void {
    const status = statusOf(current(), page);
    response.write(`data: ${JSON.stringify(status)}\n\n`);
  }

  function openEvents(response: ServerResponse, query: URLSearchParams): void {
    const page = { pathname: query.get("page") ?? "", source: query.get("source") ?? "" };
    response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    response.on("close", () => listeners.delete(response));
    listeners.set(response, page);
    tell(response, page);
  }

  function respond(request: IncomingMessage, response: ServerResponse): void {
    const address = `http://127.0.0.1${request.url}`;
    const refusal = refusalOf(request, address);
    if (refusal) {
      send(response, refusal.status, "txt", refusal.text);
      return;
    }
    const url = new URL(address);
    if (url.pathname === SCRIPT) send(response, 200, SCRIPT, readPackageFile("dist/theme/live.js"));
    else if (url.pathname === EVENTS) openEvents(response, url.searchParams);
    else sendFromSite(response, current(), url.pathname);
  }

  function announce(): void {
    for (const [response, page] of listeners) tell(response, page);
  }

  return { respond, announce };
}
