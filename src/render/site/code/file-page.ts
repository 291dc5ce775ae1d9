// A source file's page: its symbols, its imports, and what the rest of the site says of it.
import type { CodeFile } from "../../../model/code.js";
import { baseName, type RepoPath } from "../../../model/paths.js";
import { groupBy } from "../../../model/plain-data.js";
import { ownersOf } from "../../../validate/code/affected.js";
import { between } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { LinkOrTitle } from "../../views/parts.js";
import type { CodeFileView, LinkListView } from "../../views/site-code.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { tasksThatChanged, tasksThatMayChange } from "../tasks/trail.js";
import { codeCrumbs } from "./folder-page.js";

const MOST_LISTED = 200;

/** Empty for the file itself. A file with no page here is linked at the forge. */
function hrefBetween(page: Page, from: RepoPath, to: RepoPath): string | undefined {
  if (to === from) return "";
  return page.code?.files.has(to) ? between(page.route, page.router.entry(to)) : page.sourceHref(to);
}

function symbolViews(page: Page, file: CodeFile): CodeFileView["symbols"] {
  const allCalls = file.references.filter(({ isCall }) => isCall);
  const callsByCaller = groupBy(allCalls, ({ from }) => from);
  return file.symbols.map(({ name, kind, line }) => {
    const calls = (callsByCaller.get(name) ?? []).map(({ path, symbol }) => ({
      title: symbol,
      href: `${hrefBetween(page, file.path, path)}#${encodeURIComponent(symbol)}`,
    }));
    return { name, kind, line, calls };
  });
}

function linkList(heading: string, all: readonly LinkOrTitle[]): LinkListView {
  const links = all.slice(0, MOST_LISTED);
  return { heading, links, omitted: all.length - links.length };
}

export function filePage(page: Page, file: CodeFile): PageFrame {
  const { path } = file;
  const mentions = page.mentionsOf(path);
  const linkTo = (other: RepoPath): LinkOrTitle => ({ title: other, href: hrefBetween(page, path, other) });
  const outside = file.outside.map((title) => ({ title, href: undefined }));
  const lists = [
    linkList("Imports", [...file.imports.map(linkTo), ...outside]),
    linkList("Imported by", page.code?.importers.get(path)?.map(linkTo) ?? []),
    linkList("Rules for this path", mentions.rules.map(page.link)),
    linkList("Documents that link to it", mentions.linkedFrom.map(page.link)),
  ];
  const main = renderTemplate("site/code/file", {
    title: baseName(path),
    crumbs: codeCrumbs(page, path),
    packageName: ownersOf(page.code?.packages ?? [], path)[0]?.name,
    lines: file.lines,
    sourceHref: page.sourceHref(path),
    fault: file.fault,
    symbols: symbolViews(page, file),
    lists: lists.filter(({ links }) => links.length > 0),
    changedBy: tasksThatChanged(page, path),
    inScopeOf: tasksThatMayChange(page, path),
  });
  return { tab: "code", title: path, main };
}
