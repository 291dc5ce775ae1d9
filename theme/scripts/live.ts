// Added to each page by `docs serve`: reloads it when what it shows has changed, and follows it when it moves.
import type { LiveStatus } from "../../src/model/live-status.js";
import { showOtherSite, showStatus, showStopped } from "./live/panel.js";
import { restorePlace, savePlace } from "./live/place.js";

const RETRY_MS = 500;
const served = document.currentScript?.dataset ?? {};
let stream: EventSource | undefined;
let retry = 0;
let failures = 0;

function hangUp(): void {
  stream?.close();
  clearTimeout(retry);
}

function leaveFor(pathname: string): void {
  hangUp();
  savePlace(pathname);
  if (pathname === location.pathname) location.reload();
  else location.replace(pathname + location.search + location.hash);
}

function receive(status: LiveStatus): void {
  failures = 0;
  // Search then drops the parts of the index that it has loaded.
  dispatchEvent(new Event("casefile:rebuilt"));
  // A public page must not turn into a private one by itself.
  if (status.siteId !== served.siteId) showOtherSite();
  else if (status.movedTo) leaveFor(`/${status.movedTo}`);
  else if (status.digest !== served.digest) leaveFor(location.pathname);
  else showStatus(status);
}

function tryAgain(): void {
  hangUp();
  failures++;
  // Firefox also reports a failure when the reader leaves the page.
  if (failures > 1) showStopped();
  retry = window.setTimeout(listen, RETRY_MS);
}

// A browser allows few connections to one server, so a tab that is out of sight gives its own up.
function listen(): void {
  hangUp();
  if (document.hidden) return;
  const query = new URLSearchParams({ page: location.pathname, source: document.documentElement.dataset.source ?? "" });
  stream = new EventSource(`${served.events}?${query}`);
  stream.onmessage = ({ data }) => receive(JSON.parse(data));
  stream.onerror = tryAgain;
}

// By then the site's own script has made its tabs.
document.addEventListener("DOMContentLoaded", () => {
  if (served.status === "200") restorePlace();
  document.addEventListener("visibilitychange", listen);
  listen();
});
