// What the script of every page shares with the bundles that load later.

import type { createSearch } from "../../src/search/query.js";
import type { siteUrl } from "./site-data.js";

interface Bridge {
  readonly siteUrl: typeof siteUrl;
  createSearch?: typeof createSearch;
  openZoom?: (source: SVGSVGElement | HTMLImageElement) => void;
}

declare global {
  var casefile: Bridge;
}
