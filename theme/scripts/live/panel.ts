// The box in a served page's corner: its findings, a failed build, or a server that has gone.
import type { Diagnostic } from "../../../src/model/diagnostic.js";
import type { LiveStatus } from "../../../src/model/live-status.js";
import { count } from "../../../src/model/wording.js";
import { element } from "../elements.js";

const MOST_SHOWN = 50;
const panel = element("details", { class: "live-findings", "aria-live": "polite" });

function item({ file, line, column, message, fix }: Diagnostic): HTMLElement {
  return element(
    "li",
    {},
    element("code", {}, `${file}:${line}:${column}`),
    ` ${message}`,
    element("span", { class: "note" }, fix),
  );
}

/** A reader who has folded the box finds it so until it says something else. */
function show(summary: string, body: HTMLElement, isOpen: boolean): void {
  if (panel.isConnected && panel.textContent === summary + body.textContent) return;
  panel.replaceChildren(element("summary", {}, summary), body);
  panel.open = isOpen;
  document.body.append(panel);
}

function showFindings({ here, elsewhere }: LiveStatus): void {
  const health = element("li", {}, element("a", { href: "/health.html" }, "All findings"));
  const list = element("ul", { class: "plain-list" }, ...here.slice(0, MOST_SHOWN).map(item), health);
  show(`${count(here.length, "finding")} on this page, ${elsewhere} elsewhere`, list, here.length > 0);
}

export function showStatus(status: LiveStatus): void {
  const { failure, here, elsewhere } = status;
  if (failure) show("The build failed", element("pre", {}, failure), true);
  else if (here.length > 0 || elsewhere > 0) showFindings(status);
  else panel.remove();
}

export function showStopped(): void {
  const command = element("code", {}, "docs serve");
  const body = element("div", {}, "This page may be out of date. It catches up when ", command, " runs again.");
  show("The server has stopped", body, true);
}

export function showOtherSite(): void {
  const body = element("div", {}, "This page may be out of date. Its links, and a reload, lead to that other site.");
  show("Another site is served here now", body, true);
}
