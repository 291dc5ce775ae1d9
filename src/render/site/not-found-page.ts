// The page for an address that has none. Only a server can show it, since its links depend on that address's depth.
import type { SitePath } from "../../model/paths.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Site, SiteFile } from "./page.js";
import { sitePage } from "./shell.js";

/** `url` is the address as the browser has it, from the site's root. */
export function notFoundPage(site: Site, url: string): SiteFile {
  return sitePage(site, { path: url as SitePath, url }, (page) => {
    const main = renderTemplate("site/not-found", { home: page.to(ROUTES.overview), isPublic: page.isPublic });
    return { title: "No such page", main };
  });
}
