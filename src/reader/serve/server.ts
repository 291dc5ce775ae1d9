// Answers requests from the live site. It has no access to the disk, so nothing outside the site can be served.
import type { IncomingMessage, ServerResponse } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import { lookup } from "mrmime";
import type { LiveStatus } from "../../model/live-status.js";
import { ROUTES } from "../../render/router.js";
import { readPackageFile } from "../../repo/package-files.js";
import type { LiveSite } from "./live-site.js";

const EVENTS = "/_live/events";
const SCRIPT = "/_live/live.js";
const NOT_FOUND = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Not found</title><link rel="stylesheet" href="/assets/site.css"><body><main class="frame"><div><h1>No such page</h1><p><a href="/">Go to the overview</a></div></main></body></html>`;

function statusFor({ revision, failure, model }: LiveSite, source: string): LiveStatus {
  const here = model.diagnostics.filter(({ file }) => source && (file === source || file.startsWith(`${source}/`)));
  return { revision, failure, here, elsewhere: model.diagnostics.length - here.length };
}

function send(response: ServerResponse, status: number, name: string, content: string | Uint8Array): void {
  const type = `${lookup(name) ?? "application/octet-stream"}${typeof content === "string" ? "; charset=utf-8" : ""}`;
  response.writeHead(status, {
    "Content-Type": type,
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    // The site's data are scripts, which a page of any origin could otherwise load and read.
    "Cross-Origin-Resource-Policy": "same-origin",
  });
  response.end(content);
}

export function createResponder(current: () => LiveSite): {
  respond(request: IncomingMessage, response: ServerResponse): void;
  announce(): void;
} {
  const listeners = new Map<ServerResponse, string>();
  const tell = (source: string, response: ServerResponse): boolean =>
    response.write(`data: ${JSON.stringify(statusFor(current(), source))}\n\n`);

  function answer(url: URL, response: ServerResponse): void {
    const site = current();
    const path = percentDecode(url.pathname.slice(1)) || ROUTES.overview.path;
    const file = site.find(path);
    const content = file?.content() ?? NOT_FOUND;
    if (file && !path.endsWith(".html")) send(response, 200, path, content);
    else {
      const script = `<script src="${SCRIPT}" data-revision="${site.revision}" data-events="${EVENTS}"></script>`;
      send(
        response,
        file ? 200 : 404,
        "html",
        String(content).replace(/<\/body>(?=\s*<\/html>\s*$)/, `${script}</body>`),
      );
    }
  }

  function respond(request: IncomingMessage, response: ServerResponse): void {
    const address = `http://127.0.0.1${request.url}`;
    // A foreign name here is a page elsewhere that has pointed its own host at this machine.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i.test(request.headers.host ?? ""))
      send(response, 403, "txt", "This server answers only to 127.0.0.1 and localhost.\n");
    else if (request.method !== "GET" && request.method !== "HEAD")
      send(response, 405, "txt", "This site is read-only.\n");
    else if (!URL.canParse(address)) send(response, 400, "txt", "Bad request.\n");
    else {
      const url = new URL(address);
      if (url.pathname === SCRIPT) send(response, 200, SCRIPT, readPackageFile("dist/theme/live.js"));
      else if (url.pathname !== EVENTS) answer(url, response);
      else {
        const source = url.searchParams.get("source") ?? "";
        response
          .writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" })
          .on("close", () => listeners.delete(response));
        listeners.set(response, source);
        tell(source, response);
      }
    }
  }

  return { respond, announce: () => listeners.forEach(tell) };
}
