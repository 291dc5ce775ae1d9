// Added to each page by `docs serve`: reloads on a rebuild, and shows the findings.
import type { Diagnostic } from "../../src/model/diagnostic.js";
import type { LiveStatus } from "../../src/model/live-status.js";
import { count } from "../../src/model/wording.js";
import { element } from "./elements.js";

const MOST_SHOWN = 50;
const { revision = "", events = "" } = document.currentScript?.dataset ?? {};
const panel = element("details", { class: "live-findings" });

function item({ file, line, column, message, fix }: Diagnostic): HTMLElement {
  return element(
    "li",
    {},
    element("code", {}, `${file}:${line}:${column}`),
    ` ${message}`,
    element("span", { class: "note" }, fix),
  );
}

function show({ failure, here, elsewhere }: LiveStatus): void {
  if (!failure && here.length === 0 && elsewhere === 0) {
    panel.remove();
    return;
  }
  const summary = failure
    ? "The build failed"
    : `${count(here.length, "finding")} on this page, ${elsewhere} elsewhere`;
  const health = element("a", { href: "/health.html" }, "All findings");
  const body = failure
    ? element("pre", {}, failure)
    : element("ul", { class: "plain-list" }, ...here.slice(0, MOST_SHOWN).map(item), element("li", {}, health));
  panel.replaceChildren(element("summary", {}, summary), body);
  panel.open = Boolean(failure) || here.length > 0;
  document.body.append(panel);
}

// A browser allows few connections to one server, so a tab that is out of sight gives its own up.
let source: EventSource | undefined;
function listen(): void {
  source?.close();
  if (document.hidden) return;
  const file = document.documentElement.dataset.source ?? "";
  source = new EventSource(`${events}?source=${encodeURIComponent(file)}`);
  source.onmessage = ({ data }) => {
    const status: LiveStatus = JSON.parse(data);
    if (status.revision === revision) show(status);
    else location.reload();
  };
}
document.addEventListener("visibilitychange", listen);
listen();
