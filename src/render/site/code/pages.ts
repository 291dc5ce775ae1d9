// The Code section: the packages, then a page for each folder and each file.
import type { CodeMap } from "../../../model/code.js";
import type { RepoPath } from "../../../model/paths.js";
import { unique } from "../../../model/plain-data.js";
import { ROUTES } from "../../router.js";
import type { Site, SiteFile } from "../page.js";
import { sitePage, subjectPage } from "../shell.js";
import { filePage } from "./file-page.js";
import { folderPage, foldersAbove, listFolders } from "./folder-page.js";

export function codeFolders({ files }: CodeMap): RepoPath[] {
  return unique([...files.keys()].flatMap(foldersAbove)).sort();
}

export function codePages(site: Site, code: CodeMap): SiteFile[] {
  const { router } = site;
  const folders = codeFolders(code);
  const contents = listFolders(code, folders);
  return [
    sitePage(site, ROUTES.code, (page) => folderPage(page, code, contents, "" as RepoPath)),
    ...folders.map((path) => sitePage(site, router.codeFolder(path), (page) => folderPage(page, code, contents, path))),
    ...[...code.files.values()].map((file) => subjectPage(site, file.path, (page) => filePage(page, file))),
  ];
}
