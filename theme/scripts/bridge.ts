// What the script of every page shares with the bundles that load later.
import type { loadData, siteUrl } from "./site-data.js";

interface Bridge {
  readonly loadData: typeof loadData;
  readonly siteUrl: typeof siteUrl;
  openSearch?: () => void;
  openZoom?: (source: SVGSVGElement | HTMLImageElement) => void;
}

declare global {
  var casefile: Bridge;
}
