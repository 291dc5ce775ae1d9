// The views of templates/site/code/.
import type { LinkOrTitle, PageLink } from "./parts.js";
import type { ChangingTasksView, StagedTaskView } from "./site-tasks.js";

export interface SiteCodeViews {
  "site/code/file": CodeFileView;
  "site/code/folder": CodeFolderView;
}

export interface CodeFileView {
  title: string;
  crumbs: readonly PageLink[];
  packageName: string | undefined;
  lines: number;
  sourceHref: string | undefined;
  fault: string | undefined;
  symbols: readonly { name: string; kind: string; line: number; calls: readonly PageLink[] }[];
  lists: readonly LinkListView[];
  changedBy: ChangingTasksView | undefined;
  inScopeOf: readonly StagedTaskView[];
}

export interface LinkListView {
  heading: string;
  links: readonly LinkOrTitle[];
  omitted: number;
}

export interface CodeFolderView {
  title: string;
  crumbs: readonly PageLink[];
  packages: readonly PackageView[];
  children: readonly (PageLink & { note: string })[];
  skipped: readonly { path: string; fault: string | undefined }[];
  indexers: readonly { name: string; leaves: string }[];
}

export interface PackageView extends LinkOrTitle {
  manifest: string;
  /** The name of its language's index, or why it has none. */
  index: string;
  needs: string;
}
