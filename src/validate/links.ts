// Joins each link to what it names.

import { classifyUrl } from "../markdown/urls.js";
import { noteAnchor } from "../model/anchors.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Entry } from "../model/model.js";
import { childPath, isPicture, type RepoPath } from "../model/paths.js";
import type { Link, LinkTarget, Prose } from "../model/prose.js";
import type { Code } from "../model/rules.js";
import { followMove } from "../model/task-folder.js";
import { suggest } from "../model/wording.js";
import type { Catalogue } from "./catalogue.js";
import { candidatePaths, relativeLink, splitUrl } from "./link-paths.js";

type Report = (code: Code, message: string, fix: string) => void;

const FOLDER_PAGES = ["README.md", "readme.md", "Readme.md", "index.md"];
// GitHub resolves `../../issues` and the like from a file's view to the repository's own pages.
const FORGE_PAGE =
  /^(?:\.\.\/)+(?:-\/)?(?:issues|pulls?|merge_requests|wikis?|releases|actions|discussions|commits?|compare|tags|security|labels|milestones|blob|tree)(?:\/|$)/;
const ELSEWHERE: LinkTarget = { kind: "unavailable", broken: false, reason: "In another repository" };

const broken = (reason: string): LinkTarget => ({ kind: "unavailable", broken: true, reason });

function findAnchor(prose: Prose, fragment: string, catalogue: Catalogue, report: Report): string {
  const anchors = catalogue.anchorsOf(prose);
  const bare = fragment.replace(/^user-content-/, "");
  const found = [fragment, fragment.toLowerCase(), bare, bare.normalize("NFC").toLowerCase()].find((name) =>
    anchors.has(name),
  );
  if (found !== undefined) return prose.anchorPrefix + found;
  if (!/^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?)$/.test(fragment)) {
    const fix = suggest(
      `#${fragment}`,
      prose.anchors.map((anchor) => `#${anchor}`),
      "Name one of its headings, or drop the part from #.",
    );
    report("anchor-broken", `There is no heading or anchor "#${fragment}" in ${prose.path}.`, fix);
  }
  return "";
}

function entryTarget(
  entry: Entry,
  prose: Prose | undefined,
  fragment: string,
  catalogue: Catalogue,
  report: Report,
): LinkTarget {
  const anchor = prose && fragment ? findAnchor(prose, fragment, catalogue, report) : "";
  const top = prose && entry.kind === "task" ? noteAnchor(prose.path.slice(entry.path.length + 1)) : "";
  return { kind: "entry", path: entry.path, anchor: anchor || (prose ? top : fragment) };
}

/** Site generators let a link drop the `.md`, or name the page that is built from it. */
function findPath(named: RepoPath, { files, folderOfTask }: Catalogue): RepoPath | undefined {
  if (files.isFile(named)) return named;
  const path = followMove(named, folderOfTask);
  if (files.isFile(path)) return path;
  if (files.isFolder(path)) return FOLDER_PAGES.map((name) => childPath(path, name)).find(files.isFile) ?? path;
  const page = `${path.replace(/\.html$/, "")}.md` as RepoPath;
  return files.isFile(page) ? page : undefined;
}

function locate(
  link: Link,
  file: RepoPath,
  written: string,
  catalogue: Catalogue,
  report: Report,
): RepoPath | LinkTarget {
  const candidates = candidatePaths(file, written);
  const [path] = candidates;
  const found = candidates
    .map((candidate) => findPath(candidate, catalogue))
    .find((candidate) => candidate !== undefined);
  if (found !== undefined) return found;
  if (FORGE_PAGE.test(written) || catalogue.isExternal(written) || candidates.some(catalogue.isExternal))
    return ELSEWHERE;
  if (path === undefined) {
    report(
      "link-outside",
      `"${written}" lies outside this repository.`,
      "Use its full URL, or list it under docs.external.",
    );
    return broken("Outside this repository");
  }
  const alike = catalogue.files.lookAlike(path);
  if (alike !== undefined) {
    if (alike.normalize("NFC") !== path.normalize("NFC"))
      report(
        "link-case",
        `"${written}" differs in letter case from ${alike}.`,
        `Write "${relativeLink(file, alike)}".`,
      );
    return findPath(alike, catalogue) ?? alike;
  }
  const meant = catalogue.files.likelyMeant(path);
  const fix = meant
    ? `Did you mean "${relativeLink(file, meant)}"?`
    : "Correct the path, or add the file. A file that git ignores does not count.";
  report(link.kind === "link" ? "link-broken" : "image-broken", `There is no file "${written}".`, fix);
  return broken("Not found");
}

function resolveWiki(link: Link, catalogue: Catalogue, report: Report): LinkTarget {
  const { written: id, fragment } = splitUrl(link.url);
  const entry = catalogue.byId.get(id) ?? catalogue.byFileName(id);
  if (entry)
    return entryTarget(entry, entry.kind === "document" ? entry.prose : undefined, fragment, catalogue, report);
  if (catalogue.isExternal(id)) return ELSEWHERE;
  report(
    "link-broken",
    `No document or task has the id "${id}".`,
    suggest(id, catalogue.byId.keys(), "Correct the id, or write \\[[ if this is not a link."),
  );
  return broken("Not found");
}

function resolveLink(link: Link, prose: Prose, catalogue: Catalogue, report: Report): LinkTarget {
  if (link.kind === "wiki") return resolveWiki(link, catalogue, report);
  if (link.kind !== "link" && classifyUrl(link.url) !== "local") return { kind: "remote", url: link.url };
  const { written, fragment } = splitUrl(link.url);
  const path = written ? locate(link, prose.path, written, catalogue, report) : prose.path;
  if (typeof path !== "string") return path;
  if (isPicture(path)) return { kind: "picture", path };
  if (link.kind !== "link") {
    // A forge plays a video that is written as an image; here it becomes a link.
    if (!/\.(?:mp4|mov|webm)$/i.test(path))
      report(
        "image-broken",
        `"${written}" is not a picture.`,
        "Name a PNG, JPEG, GIF, WebP, AVIF or SVG file, or make it a link.",
      );
    return { kind: "file", path, fragment };
  }
  const owner = catalogue.ownerOf(path);
  return owner
    ? entryTarget(owner.entry, owner.prose, owner.prose ? fragment : "", catalogue, report)
    : { kind: "file", path, fragment };
}

export function resolveLinks(prose: Prose, catalogue: Catalogue, diagnostics: Diagnostic[]): LinkTarget[] {
  return prose.links.map((link) =>
    resolveLink(link, prose, catalogue, (code, message, fix) =>
      diagnostics.push(diagnostic(code, prose.path, link, message, fix)),
    ),
  );
}
