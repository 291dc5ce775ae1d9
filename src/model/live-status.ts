// What `docs serve` tells an open page after each build.
import type { Diagnostic } from "./diagnostic.js";

export interface LiveStatus {
  /** Tells the sites apart that may take turns on one port: other repositories, and a repository's public part. */
  readonly siteId: string;
  /** Changes only when what this page shows does. */
  readonly digest: string;
  /** The page's new address, from the site's root. */
  readonly movedTo?: string;
  /** Why the last build failed. The site is then the one before it. */
  readonly failure?: string;
  readonly here: readonly Diagnostic[];
  readonly elsewhere: number;
}
