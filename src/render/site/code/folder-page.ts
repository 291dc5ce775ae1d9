// The page of a folder of source files. That of the top folder is the front page of the Code section.
import { type CodeFile, type CodeMap, INDEXERS, type Package } from "../../../model/code.js";
import { LIMITS } from "../../../model/limits.js";
import { baseName, folderOf, foldersAround, type RepoPath } from "../../../model/paths.js";
import { groupBy, remember, rememberFor } from "../../../model/plain-data.js";
import { count } from "../../../model/wording.js";
import { packagesAround } from "../../../validate/code/affected.js";
import { between, ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { PageLink } from "../../views/parts.js";
import type { CodeFolderView, PackageView } from "../../views/site-code.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";

interface FolderContents {
  filesIn(folder: string): readonly CodeFile[];
  foldersIn(folder: string): readonly RepoPath[];
  /** At any depth. */
  countFiles(folder: string): number;
}

export function listFolders(code: CodeMap, folders: readonly RepoPath[]): FolderContents {
  const filesByFolder = groupBy<CodeFile, string>(code.files.values(), ({ path }) => folderOf(path));
  const foldersByParent = groupBy<RepoPath, string>(folders, folderOf);
  const filesIn = (folder: string) => filesByFolder.get(folder) ?? [];
  const foldersIn = (folder: string) => foldersByParent.get(folder) ?? [];
  const countFiles = remember((folder): number => {
    let total = filesIn(folder).length;
    for (const inner of foldersIn(folder)) total += countFiles(inner);
    return total;
  });
  return { filesIn, foldersIn, countFiles };
}

/** Outermost first, without the top folder. */
export function foldersAbove(path: string): RepoPath[] {
  return foldersAround(path).filter(Boolean).reverse();
}

const folderHref = (page: Page, folder: RepoPath): string => page.to(page.router.codeFolder(folder));

export function codeCrumbs(page: Page, path: string): PageLink[] {
  const folders = foldersAbove(path).slice(-LIMITS.shownLevels);
  return [
    { href: page.to(ROUTES.code), title: "Code" },
    ...folders.map((folder) => ({ href: folderHref(page, folder), title: baseName(folder) })),
  ];
}

function childViews(page: Page, contents: FolderContents, path: RepoPath): CodeFolderView["children"] {
  const folders = contents.foldersIn(path).map((folder) => ({
    href: folderHref(page, folder),
    title: `${baseName(folder)}/`,
    note: count(contents.countFiles(folder), "file"),
  }));
  const files = contents.filesIn(path).map((file) => ({
    href: between(page.route, page.router.entry(file.path)),
    title: baseName(file.path),
    note: file.fault ?? `${count(file.symbols.length, "symbol")}, ${count(file.lines, "line")}`,
  }));
  return [...folders, ...files];
}

function describeIndex({ fault, ecosystem }: Package): string {
  if (fault) return "Its manifest cannot be read";
  return INDEXERS[ecosystem]?.name ?? "This language has no index";
}

const namesByManifest = rememberFor(
  (packages: readonly Package[]) => new Map<string, string>(packages.map(({ manifest, name }) => [manifest, name])),
);

/** The top folder lists every package, and any other its own. */
function packageViews(page: Page, { packages }: CodeMap, contents: FolderContents, path: RepoPath): PackageView[] {
  const nameOf = (manifest: string) => namesByManifest(packages).get(manifest);
  const listed = path ? packagesAround(packages, `${path}/`).filter(({ folder }) => folder === path) : packages;
  return listed.map((one) => {
    const hasOtherPage = one.folder !== path && contents.countFiles(one.folder) > 0;
    return {
      title: one.name,
      href: hasOtherPage ? folderHref(page, one.folder) : undefined,
      manifest: one.manifest,
      index: describeIndex(one),
      needs: one.needs.map(nameOf).join(", "),
    };
  });
}

function skippedFiles({ files }: CodeMap): CodeFolderView["skipped"] {
  return [...files.values()].filter(({ fault }) => fault).map(({ path, fault }) => ({ path, fault }));
}

function indexersInUse({ files }: CodeMap): CodeFolderView["indexers"] {
  const paths = [...files.keys()];
  return Object.values(INDEXERS).filter((indexer) => paths.some((path) => indexer.files.test(path)));
}

export function folderPage(page: Page, code: CodeMap, contents: FolderContents, path: RepoPath): PageFrame {
  const isTop = path === "";
  const main = renderTemplate("site/code/folder", {
    title: isTop ? "Code" : `${baseName(path)}/`,
    crumbs: isTop ? [] : codeCrumbs(page, path),
    packages: packageViews(page, code, contents, path),
    children: childViews(page, contents, path),
    skipped: isTop ? skippedFiles(code) : [],
    indexers: isTop ? indexersInUse(code) : [],
  });
  return { tab: "code", title: isTop ? "Code" : path, main };
}
