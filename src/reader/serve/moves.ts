// Remembers, from build to build, where each page has gone. A rename may take two builds: a removal and an addition.
import { baseName, folderOf, type RepoPath } from "../../model/paths.js";
import type { Route } from "../../render/router.js";
import type { Site } from "../../render/site/page.js";
import { matchRenames, type Subject } from "./renames.js";

/** The kinds of page that stand for a path, as the router names them. */
const KINDS = ["entry", "folder", "codeFolder"] as const;
type Kind = (typeof KINDS)[number];

export interface Moves {
  /** Takes in the next build. */
  follow(site: Site): void;
  /** Where the page that was opened at `page` is now, if that is elsewhere. `source` is what it shows, or empty. */
  newRoute(page: string, source: string): Route | undefined;
}

function pagesOf({ model, code, folders, router }: Site) {
  const entry: ReadonlyMap<RepoPath, Subject> = code
    ? new Map<RepoPath, Subject>([...code.files, ...model.byPath])
    : model.byPath;
  return { entry, folder: folders.sections, codeFolder: folders.code, router };
}

/** `a/b/c.md` to `x/b/c.md` may have moved `a/b` to `x/b`, and `a` to `x`. */
function folderRenames(from: RepoPath, to: RepoPath): [RepoPath, RepoPath][] {
  const oldFolder = folderOf(from);
  const newFolder = folderOf(to);
  if (!oldFolder || !newFolder) return [];
  const outer = baseName(oldFolder) === baseName(newFolder) ? folderRenames(oldFolder, newFolder) : [];
  return [[oldFolder, newFolder], ...outer];
}

export function trackMoves(first: Site): Moves {
  let pages = pagesOf(first);
  /** What has gone or come since the start, and is not known to be a rename. */
  const gone = new Map<RepoPath, Subject>();
  const come = new Set<RepoPath>();
  /** Each leads from a path that has no page to one that had a page then, so they form no cycle. */
  const renames = new Map<RepoPath, RepoPath>();
  /** What each page that has gone stood for, by its path in the site. */
  const former = new Map<string, { kind: Kind; path: RepoPath }>();

  const hasPage = (path: RepoPath): boolean => KINDS.some((kind) => pages[kind].has(path));

  function noteGoneAndCome(earlier: typeof pages): void {
    for (const kind of KINDS) {
      const left = [...earlier[kind].keys()].filter((path) => !pages[kind].has(path));
      for (const path of left) former.set(earlier.router[kind](path).path, { kind, path });
    }
    for (const [path, subject] of earlier.entry) if (!pages.entry.has(path)) gone.set(path, subject);
    for (const path of pages.entry.keys()) if (!earlier.entry.has(path)) come.add(path);
    for (const path of come) gone.delete(path);
  }

  function noteRename(from: RepoPath, to: RepoPath): void {
    gone.delete(from);
    come.delete(to);
    for (const [oldPath, newPath] of [[from, to] as const, ...folderRenames(from, to)])
      if (!hasPage(oldPath) && hasPage(newPath)) renames.set(oldPath, newPath);
  }

  function follow(site: Site): void {
    const earlier = pages;
    pages = pagesOf(site);
    for (const path of renames.keys()) if (hasPage(path)) renames.delete(path);
    for (const path of come) if (!pages.entry.has(path)) come.delete(path);
    if (pages.router !== earlier.router) noteGoneAndCome(earlier);
    const candidates = [...come].flatMap((path) => pages.entry.get(path) ?? []);
    for (const [from, to] of matchRenames([...gone.values()], candidates)) noteRename(from, to);
  }

  function routeOf(kind: Kind, path: RepoPath): Route | undefined {
    if (pages[kind].has(path)) return pages.router[kind](path);
    const renamed = renames.get(path);
    return renamed && routeOf(kind, renamed);
  }

  function newRoute(page: string, source: string): Route | undefined {
    const shown = source ? { kind: "entry" as const, path: source as RepoPath } : former.get(page);
    const route = shown && routeOf(shown.kind, shown.path);
    return route && route.path !== page ? route : undefined;
  }

  return { follow, newRoute };
}
