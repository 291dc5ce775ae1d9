// The masthead's buttons. They do nothing without script, so the script draws them, and no page carries their markup.
import { switchColourScheme } from "./colour-scheme.js";
import { button, element, svgElement } from "./elements.js";
import { openSearch } from "./search/dialog.js";

function searchButton(): HTMLButtonElement {
  const lens = svgElement("circle", { cx: "7", cy: "7", r: "5" });
  const handle = svgElement("path", { d: "m11 11 4 4" });
  const attributes = { class: "search-button", "aria-label": "Search", "aria-keyshortcuts": "Control+K /" };
  const made = button("", () => openSearch(), attributes);
  made.append(
    svgElement("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, lens, handle),
    element("span", {}, "Search"),
    element("kbd", { "aria-hidden": "true" }, "/"),
  );
  return made;
}

function themeButton(): HTMLButtonElement {
  return button("", switchColourScheme, { class: "theme-button", "aria-label": "Switch between light and dark" });
}

/** A custom element is filled as the parser reaches it, so the masthead is never drawn without its buttons. */
export class SiteButtons extends HTMLElement {
  connectedCallback(): void {
    this.replaceChildren(searchButton(), themeButton());
  }
}
