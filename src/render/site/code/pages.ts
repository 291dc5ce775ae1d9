// The Code section: the packages, then a page for each folder and each file.
import { type CodeFile, type CodeMap, INDEXERS } from "../../../model/code.js";
import { groupBy, remember, unique } from "../../../model/collections.js";
import { closingOf } from "../../../model/log.js";
import type { Entry, Model } from "../../../model/model.js";
import { baseName, folderOf, type RepoPath } from "../../../model/paths.js";
import { count } from "../../../model/wording.js";
import { ownersOf } from "../../../validate/code/affected.js";
import { anyPathTest } from "../../../validate/path-patterns.js";
import { between, ROUTES } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { Page, Site, SiteFile } from "../page.js";
import { type PageFrame, sitePage } from "../shell.js";

const MOST_LISTED = 200;

const ancestors = (path: string): RepoPath[] => (folderOf(path) ? [...ancestors(folderOf(path)), folderOf(path)] : []);
export const codeFolders = ({ files }: CodeMap): RepoPath[] => unique([...files.keys()].flatMap(ancestors)).sort();

/** What the rest of the site says of each file. */
function mentions({ tasks, documents, targets, byPath }: Model) {
  const index = (pairs: readonly (readonly [RepoPath, Entry])[]) => {
    const groups = groupBy(pairs, ([path]) => path);
    return (path: RepoPath): Entry[] => unique(groups.get(path)?.map(([, entry]) => entry) ?? []);
  };
  const changed = tasks.flatMap(
    (task) => closingOf(task.log)?.files.map(({ path }) => [path as RepoPath, task] as const) ?? [],
  );
  const linked = [...targets].flatMap(([from, all]) => {
    const entry = byPath.get(from);
    return all.flatMap((target) => (entry && target.kind === "file" ? [[target.path, entry] as const] : []));
  });
  const rules = documents.flatMap((rule) => (rule.appliesTo ? { rule, applies: anyPathTest(rule.appliesTo) } : []));
  return {
    tasks: index(changed),
    documents: index(linked),
    rules: (path: string) => rules.flatMap(({ rule, applies }) => (applies(path) ? rule : [])),
  };
}

export function codePages(site: Site, code: CodeMap): SiteFile[] {
  const { router } = site;
  const { files, packages, importers } = code;
  const folders = codeFolders(code);
  const [filesIn, foldersIn] = [groupBy(files.values(), ({ path }) => folderOf(path)), groupBy(folders, folderOf)];
  const sizeOf: (folder: string) => number = remember((folder) =>
    (foldersIn.get(folder as RepoPath) ?? []).reduce(
      (sum, inner) => sum + sizeOf(inner),
      filesIn.get(folder as RepoPath)?.length ?? 0,
    ),
  );
  const about = mentions(site.model);
  const folderHref = (page: Page, path: RepoPath): string => page.to(path ? router.codeFolder(path) : ROUTES.code);
  const crumbs = (page: Page, path: string) => [
    { href: page.to(ROUTES.code), title: "Code" },
    ...ancestors(path).map((folder) => ({ href: folderHref(page, folder), title: baseName(folder) })),
  ];

  function folderPage(page: Page, path: RepoPath): PageFrame {
    const rows = [
      ...(foldersIn.get(path) ?? []).map((inner) => ({
        href: folderHref(page, inner),
        name: `${baseName(inner)}/`,
        note: count(sizeOf(inner), "file"),
      })),
      ...(filesIn.get(path) ?? []).map((file) => ({
        href: between(page.route, router.entry(file.path)),
        name: baseName(file.path),
        note: file.fault ?? `${count(file.symbols.length, "symbol")}, ${count(file.lines, "line")}`,
      })),
    ];
    const nameOf = (manifest: string) => packages.find((one) => one.manifest === manifest)?.name;
    const shown = packages
      .filter(({ folder }) => !path || folder === path)
      .map((one) => ({
        ...one,
        href: one.folder && one.folder !== path && sizeOf(one.folder) > 0 ? folderHref(page, one.folder) : undefined,
        needs: one.needs.map(nameOf),
        index: one.fault
          ? "Its manifest cannot be read"
          : (INDEXERS[one.ecosystem]?.name ?? "This language has no index"),
      }));
    const indexers = path
      ? []
      : Object.values(INDEXERS).filter((indexer) => [...files.keys()].some((file) => indexer.files.test(file)));
    const skipped = path ? [] : [...files.values()].flatMap(({ path: name, fault }) => (fault ? { name, fault } : []));
    const title = path ? `${baseName(path)}/` : "Code";
    const main = renderTemplate("site/code/folder", {
      title,
      crumbs: path ? crumbs(page, path) : [],
      noSidebar: true,
      rows,
      packages: shown,
      indexers,
      skipped,
    });
    return { tab: "code", title: path || title, main };
  }

  function filePage(page: Page, file: CodeFile): PageFrame {
    const { path } = file;
    const hrefOf = (target: RepoPath): string | undefined =>
      target === path ? "" : files.has(target) ? between(page.route, router.entry(target)) : page.sourceHref(target);
    const calls = groupBy(
      file.references.filter(({ isCall }) => isCall),
      ({ from }) => from,
    );
    const callsOf = (name: string) =>
      (calls.get(name) ?? []).map((call) => ({
        title: call.symbol,
        href: `${hrefOf(call.path)}#${encodeURIComponent(call.symbol)}`,
      }));
    const asLinks = (paths: readonly RepoPath[] = []) => paths.map((title) => ({ title, href: hrefOf(title) }));
    const lists = Object.entries({
      Imports: [...asLinks(file.imports), ...file.outside.map((title) => ({ title, href: undefined }))],
      "Imported by": asLinks(importers.get(path)),
      "Tasks that changed it": about.tasks(path).map(page.link),
      "Rules for this path": about.rules(path).map(page.link),
      "Documents that link to it": about.documents(path).map(page.link),
    }).flatMap(([heading, items]) =>
      items.length > 0 ? { heading, total: items.length, items: items.slice(0, MOST_LISTED) } : [],
    );
    const main = renderTemplate("site/code/file", {
      ...file,
      title: baseName(path),
      crumbs: crumbs(page, path),
      noSidebar: true,
      owner: ownersOf(packages, path)[0]?.name,
      source: page.sourceHref(path),
      symbols: file.symbols.map((symbol) => ({ ...symbol, calls: callsOf(symbol.name) })),
      lists,
    });
    return { tab: "code", title: path, main };
  }

  return [
    sitePage(site, ROUTES.code, (page) => folderPage(page, "" as RepoPath)),
    ...folders.map((path) => sitePage(site, router.codeFolder(path), (page) => folderPage(page, path))),
    ...[...files.values()].map((file) => sitePage(site, router.entry(file.path), (page) => filePage(page, file))),
  ];
}
