// The script of every page. It loads in the head, so that the colour scheme is set before anything is drawn.

import { bindFilters } from "./filters.js";
import { bindContents } from "./reading/contents.js";
import { addProseControls } from "./reading/controls.js";
import { bindFoundWords } from "./reading/found-words.js";
import { bindPreviews } from "./reading/previews.js";
import { bindPrinting } from "./reading/printing.js";
import { bindSidebarOrder } from "./reading/sidebar-order.js";
import { bindTabs } from "./reading/tabs.js";
import { siteUrl } from "./site-data.js";
import "./bridge.js";
import "./graph-loader.js";
import { restoreColourScheme } from "./colour-scheme.js";
import { bindSearch } from "./search/trigger.js";
import { SiteButtons } from "./site-buttons.js";

globalThis.casefile = { siteUrl };
document.documentElement.classList.add("scripted");
restoreColourScheme();
customElements.define("site-buttons", SiteButtons);

document.addEventListener("DOMContentLoaded", () => {
  bindSearch();
  bindFilters();
  bindTabs();
  bindFoundWords();
  bindSidebarOrder();
  bindContents();
  bindPreviews();
  bindPrinting();
  addProseControls();
});
