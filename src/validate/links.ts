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
/** Fragments that a forge or a browser gives every file: `#top`, `#readme`, and lines such as `#L4-L9`. */
const BUILT_IN_FRAGMENT = /^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?)$/;
const VIDEO = /\.(?:mp4|mov|webm)$/i;
const ELSEWHERE: LinkTarget = { kind: "unavailable", broken: false, reason: "In another repository" };

const broken = (reason: string): LinkTarget => ({ kind: "unavailable", broken: true, reason });

/** The id that a fragment names on the page. Empty if there is none. */
function findAnchor(prose: Prose, fragment: string, catalogue: Catalogue, report: Report): string {
  const anchors = catalogue.anchorsOf(prose);
  const bare = fragment.replace(/^user-content-/, "");
  const spellings = [fragment, fragment.toLowerCase(), bare, bare.normalize("NFC").toLowerCase()];
  const found = spellings.find((name) => anchors.has(name));
  if (found !== undefined) return prose.anchorPrefix + found;
  if (BUILT_IN_FRAGMENT.test(fragment)) return "";
  const choices = prose.anchors.map((anchor) => `#${anchor}`);
  const fix = suggest(`#${fragment}`, choices, "Name one of its headings, or drop the part from #.");
  report("anchor-broken", `There is no heading or anchor "#${fragment}" in ${prose.path}.`, fix);
  return "";
}

function entryTarget(
  entry: Entry,
  prose: Prose | undefined,
  fragment: string,
  catalogue: Catalogue,
  report: Report,
): LinkTarget {
  const { path } = entry;
  if (!prose) return { kind: "entry", path, anchor: fragment };
  const anchor = fragment ? findAnchor(prose, fragment, catalogue, report) : "";
  if (anchor || entry.kind !== "task") return { kind: "entry", path, anchor };
  // A task's page holds all its notes, so the link goes to where this one starts.
  const noteName = prose.path.slice(path.length + 1);
  return { kind: "entry", path, anchor: noteAnchor(noteName) };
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

/** The file or folder that a link names. Where there is none, the target that says why. */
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
    const fix = "Use its full URL, or list it under docs.external.";
    report("link-outside", `"${written}" lies outside this repository.`, fix);
    return broken("Outside this repository");
  }
  const alike = catalogue.files.lookAlike(path);
  if (alike !== undefined) {
    const differsInCase = alike.normalize("NFC") !== path.normalize("NFC");
    const fix = `Write "${relativeLink(file, alike)}".`;
    if (differsInCase) report("link-case", `"${written}" differs in letter case from ${alike}.`, fix);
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
  if (entry) {
    const prose = entry.kind === "document" ? entry.prose : undefined;
    return entryTarget(entry, prose, fragment, catalogue, report);
  }
  if (catalogue.isExternal(id)) return ELSEWHERE;
  const fix = suggest(id, catalogue.byId.keys(), "Correct the id, or write \\[[ if this is not a link.");
  report("link-broken", `No document or task has the id "${id}".`, fix);
  return broken("Not found");
}

function resolveLink(link: Link, prose: Prose, catalogue: Catalogue, report: Report): LinkTarget {
  if (link.kind === "wiki") return resolveWiki(link, catalogue, report);
  const wantsPicture = link.kind !== "link";
  if (wantsPicture && classifyUrl(link.url) !== "local") return { kind: "remote", url: link.url };
  const { written, fragment } = splitUrl(link.url);
  const path = written ? locate(link, prose.path, written, catalogue, report) : prose.path;
  if (typeof path !== "string") return path;
  if (isPicture(path)) return { kind: "picture", path };
  if (wantsPicture) {
    const fix = "Name a PNG, JPEG, GIF, WebP, AVIF or SVG file, or make it a link.";
    // A forge plays a video that is written as an image; here it becomes a link.
    if (!VIDEO.test(path)) report("image-broken", `"${written}" is not a picture.`, fix);
    return { kind: "file", path, fragment };
  }
  const owner = catalogue.ownerOf(path);
  if (!owner) return { kind: "file", path, fragment };
  // A fragment of a file that is not prose, such as `task.yaml#L3`, names nothing on the page.
  if (!owner.prose) return { kind: "entry", path: owner.entry.path, anchor: "" };
  return entryTarget(owner.entry, owner.prose, fragment, catalogue, report);
}

export function resolveLinks(prose: Prose, catalogue: Catalogue, diagnostics: Diagnostic[]): LinkTarget[] {
  return prose.links.map((link) => {
    const report: Report = (code, message, fix) => diagnostics.push(diagnostic(code, prose.path, link, message, fix));
    return resolveLink(link, prose, catalogue, report);
  });
}
