// The views of the pages that show a linked file, or say that a file is missing.

export interface SiteFileViews {
  "site/drawing": DrawingView;
  "site/not-found": NotFoundView;
}

export interface DrawingView {
  title: string;
  path: string;
  /** The whole file, as a `data:` URL. */
  url: string | undefined;
  sourceHref: string | undefined;
}

export interface NotFoundView {
  home: string;
  isPublic: boolean;
}
