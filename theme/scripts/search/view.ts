// The search dialog's elements, and how each state looks.

import type { Hit, TextRange } from "../../../src/search/query.js";
import { element } from "../elements.js";
import { siteUrl } from "../site-data.js";

export type SearchView = ReturnType<typeof createView>;
type SearchState = "empty" | "loading" | "results" | "none" | "failed";

function createFooter(): HTMLElement {
  const code = (text: string) => element("code", {}, text);
  const key = (text: string) => element("kbd", {}, text);
  const filters = ["Try ", code('"exact words"'), " ", code("type:rule"), " ", code("status:active")];
  const keys = [key("↑"), key("↓"), " move ", key("Enter"), " open ", key("Esc"), " close"];
  return element(
    "div",
    { class: "search-footer" },
    element("span", { id: "cf:search-hint" }, ...filters),
    element("span", { class: "search-keys" }, ...keys),
  );
}

export function createView() {
  const input = element("input", {
    class: "search-input",
    type: "text",
    role: "combobox",
    placeholder: "Search documents and tasks",
    "aria-label": "Search",
    "aria-controls": "cf:search-results",
    "aria-describedby": "cf:search-hint",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const close = element("button", { class: "search-close", type: "button" }, "Close");
  const list = element("div", {
    class: "search-results",
    id: "cf:search-results",
    role: "listbox",
    "aria-label": "Results",
    tabindex: "-1",
  });
  const status = element("div", { class: "search-status", role: "status" });
  const retry = element("button", { class: "search-retry", type: "button", hidden: "" }, "Try again");
  const dialog = element(
    "dialog",
    { class: "search-dialog", "aria-label": "Search" },
    element("div", { class: "search-bar" }, element("span", { class: "search-icon" }), input, close),
    status,
    retry,
    list,
    createFooter(),
  );
  return { dialog, input, close, list, status, retry };
}

export function showState(
  view: SearchView,
  state: SearchState,
  message: [headline: string, advice?: string],
  options: HTMLElement[] = [],
): void {
  const [headline, advice] = message;
  view.dialog.dataset.state = state;
  view.status.replaceChildren(element("strong", {}, headline), advice ? ` ${advice}` : "");
  view.retry.hidden = state !== "failed";
  view.list.replaceChildren(...options);
  view.list.hidden = options.length === 0;
  view.input.setAttribute("aria-expanded", String(options.length > 0));
  view.input.removeAttribute("aria-activedescendant");
  options.forEach((option, at) => {
    option.id = `cf:search-option-${at}`;
  });
}

export function select(view: SearchView, option: Element | null | undefined): void {
  if (!option) return;
  selected(view)?.setAttribute("aria-selected", "false");
  option.setAttribute("aria-selected", "true");
  view.input.setAttribute("aria-activedescendant", option.id);
}

export function selected(view: SearchView): HTMLElement | null {
  return view.list.querySelector('[aria-selected="true"]');
}

const OPTION = { role: "option", "aria-selected": "false", tabindex: "-1" };

/** The text with each range in a `<mark>`. Nothing from a page is ever read as HTML. */
function marked(text: string, ranges: TextRange[]): (Node | string)[] {
  const nodes: (Node | string)[] = [];
  let copiedTo = 0;
  for (const [start, end] of ranges) {
    nodes.push(text.slice(copiedTo, start), element("mark", {}, text.slice(start, end)));
    copiedTo = end;
  }
  return [...nodes, text.slice(copiedTo)];
}

export function hitOption(hit: Hit): HTMLElement {
  const line = (name: string, nodes: (Node | string)[]) => element("span", { class: `search-${name}` }, ...nodes);
  const name = line("name", [line("title", marked(hit.title, hit.ranges.title))]);
  if (hit.heading) name.append(" ", line("heading", marked(hit.heading, hit.ranges.heading)));
  const facts = line("facts", []);
  if (hit.id && hit.id !== hit.title) facts.append(line("id", marked(hit.id, hit.ranges.id)));
  for (const fact of [hit.type, hit.status]) if (fact) facts.append(line("fact", [fact]));
  const option = element("a", { ...OPTION, class: "search-hit", href: siteUrl(hit.url) }, name, facts);
  if (hit.isTitleShared && hit.path !== hit.id) option.append(line("path", [hit.path]));
  option.append(line("snippet", marked(hit.snippet.text, hit.snippet.ranges)));
  return option;
}

export function moreOption(): HTMLElement {
  return element("div", { ...OPTION, class: "search-more" }, "Show more results");
}
