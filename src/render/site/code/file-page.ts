// A source file's page: its symbols, its imports, and what the rest of the site says of it.
import type { CodeFile, CodeMap } from "../../../model/code.js";
import { isNoLongerInForce } from "../../../model/in-force.js";
import type { Entry, Model } from "../../../model/model.js";
import { baseName, type RepoPath } from "../../../model/paths.js";
import { groupBy, unique } from "../../../model/plain-data.js";
import { ownersOf } from "../../../validate/code/affected.js";
import { anyPathTest } from "../../../validate/path-patterns.js";
import { between } from "../../router.js";
import { renderTemplate } from "../../templates.js";
import type { LinkOrTitle } from "../../views/parts.js";
import type { CodeFileView, LinkListView } from "../../views/site-code.js";
import type { Page } from "../page.js";
import type { PageFrame } from "../shell.js";
import { tasksThatChanged, tasksThatMayChange } from "../tasks/trail.js";
import { codeCrumbs } from "./folder-page.js";

const MOST_LISTED = 200;

interface Mention {
  readonly path: string;
  readonly by: Entry;
}

/** What the rest of the site says of each file. */
interface Mentions {
  linkedFrom(path: string): Entry[];
  rulesFor(path: string): Entry[];
}

function lookUpByPath(mentions: readonly Mention[]): (path: string) => Entry[] {
  const byPath = groupBy(mentions, ({ path }) => path);
  return (path) => unique(byPath.get(path)?.map(({ by }) => by) ?? []);
}

export function findMentions({ documents, targets, byPath }: Model): Mentions {
  const links: Mention[] = [];
  for (const [source, itsTargets] of targets) {
    const entry = byPath.get(source);
    for (const target of itsTargets) {
      if (entry && target.kind === "file") links.push({ path: target.path, by: entry });
    }
  }
  const rules: { rule: Entry; applies: (path: string) => boolean }[] = [];
  for (const rule of documents) {
    if (rule.appliesTo && !isNoLongerInForce(rule)) rules.push({ rule, applies: anyPathTest(rule.appliesTo) });
  }
  return {
    linkedFrom: lookUpByPath(links),
    rulesFor: (path) => rules.filter(({ applies }) => applies(path)).map(({ rule }) => rule),
  };
}

/** Empty for the file itself. A file with no page here is linked at the forge. */
function hrefBetween(page: Page, code: CodeMap, from: RepoPath, to: RepoPath): string | undefined {
  if (to === from) return "";
  return code.files.has(to) ? between(page.route, page.router.entry(to)) : page.sourceHref(to);
}

function symbolViews(page: Page, code: CodeMap, file: CodeFile): CodeFileView["symbols"] {
  const allCalls = file.references.filter(({ isCall }) => isCall);
  const callsByCaller = groupBy(allCalls, ({ from }) => from);
  return file.symbols.map(({ name, kind, line }) => {
    const calls = (callsByCaller.get(name) ?? []).map(({ path, symbol }) => ({
      title: symbol,
      href: `${hrefBetween(page, code, file.path, path)}#${encodeURIComponent(symbol)}`,
    }));
    return { name, kind, line, calls };
  });
}

function linkList(heading: string, all: readonly LinkOrTitle[]): LinkListView {
  const links = all.slice(0, MOST_LISTED);
  return { heading, links, omitted: all.length - links.length };
}

export function filePage(page: Page, code: CodeMap, mentions: Mentions, file: CodeFile): PageFrame {
  const { path } = file;
  const linkTo = (other: RepoPath): LinkOrTitle => ({ title: other, href: hrefBetween(page, code, path, other) });
  const outside = file.outside.map((title) => ({ title, href: undefined }));
  const lists = [
    linkList("Imports", [...file.imports.map(linkTo), ...outside]),
    linkList("Imported by", code.importers.get(path)?.map(linkTo) ?? []),
    linkList("Rules for this path", mentions.rulesFor(path).map(page.link)),
    linkList("Documents that link to it", mentions.linkedFrom(path).map(page.link)),
  ];
  const main = renderTemplate("site/code/file", {
    title: baseName(path),
    crumbs: codeCrumbs(page, path),
    packageName: ownersOf(code.packages, path)[0]?.name,
    lines: file.lines,
    sourceHref: page.sourceHref(path),
    fault: file.fault,
    symbols: symbolViews(page, code, file),
    lists: lists.filter(({ links }) => links.length > 0),
    changedBy: tasksThatChanged(page, path),
    inScopeOf: tasksThatMayChange(page, path),
  });
  return { tab: "code", title: path, main };
}
