// Links in included text. Each may be written for the page that shows it, or for the file that holds it.
import type { Diagnostic, Position } from "../model/diagnostic.js";
import { type Included, includedAt } from "../model/included.js";
import { folderOf, isReadme, type RepoPath } from "../model/paths.js";
import type { Link, LinkTarget, Prose } from "../model/prose.js";
import type { Catalogue } from "./catalogue.js";
import { splitUrl } from "./link-paths.js";
import { resolveLinks } from "./links.js";

interface Reading {
  readonly target: LinkTarget;
  readonly findings: readonly Diagnostic[];
}

const placeOf = ({ file, line, column }: Position & { file: RepoPath }): string => `${file}:${line}:${column}`;
const identityOf = (finding: Diagnostic): string => `${placeOf(finding)} ${finding.code}`;

/** People read these on the forge too, so their links must be right where they are. */
const isReadAlone = (path: RepoPath): boolean => isReadme(path) || folderOf(path) === "";

function readFrom(path: RepoPath, link: Link, prose: Prose, catalogue: Catalogue): Reading[] {
  const findings: Diagnostic[] = [];
  const targets = resolveLinks({ ...prose, path, links: [link] }, catalogue, findings);
  return targets.map((target) => ({ target, findings }));
}

/** A link that leads somewhere beats one that does not, and then fewer findings beat more. */
function compareReadings(left: Reading, right: Reading): number {
  const isDead = ({ target }: Reading): number => Number(target.kind === "unavailable");
  return isDead(left) - isDead(right) || left.findings.length - right.findings.length;
}

/** Of two readings that are as good, the generator's counts. */
function readIncluded(link: Link, included: Included, prose: Prose, catalogue: Catalogue): Reading[] {
  const { written } = splitUrl(link.url);
  const fromPage = readFrom(prose.path, link, prose, catalogue);
  // Only a page has headings that a bare `#name` could be checked against.
  const hasOwnReading = written !== "" || catalogue.byPath.has(included.file);
  const fromFile = hasOwnReading ? readFrom(included.file, link, prose, catalogue) : [];
  const startsAtFile = included.isRebased && written !== "" && !written.startsWith("/");
  const readings = startsAtFile ? [...fromFile, ...fromPage] : [...fromPage, ...fromFile];
  return readings.sort(compareReadings).slice(0, 1);
}

export interface ResolvedLinks {
  readonly prose: Prose;
  readonly targets: readonly LinkTarget[];
  /** Those of the links that the file holds itself. */
  readonly own: readonly Diagnostic[];
  /** Where each included link is written, with its findings moved to that place. */
  readonly included: readonly { readonly place: string; readonly findings: readonly Diagnostic[] }[];
}

export function resolveProse(prose: Prose, catalogue: Catalogue): ResolvedLinks {
  const own: Diagnostic[] = [];
  const inIncluded: ResolvedLinks["included"][number][] = [];

  function resolveOne(link: Link): LinkTarget[] {
    const included = includedAt(link);
    if (!included) return resolveLinks({ ...prose, links: [link] }, catalogue, own);
    const { file, line, column } = included;
    return readIncluded(link, included, prose, catalogue).map(({ target, findings }) => {
      const moved = findings.map((finding) => ({ ...finding, file, line, column }));
      inIncluded.push({ place: placeOf(included), findings: moved });
      return target;
    });
  }

  const targets = prose.links.some(includedAt) ? prose.links.flatMap(resolveOne) : resolveLinks(prose, catalogue, own);
  return { prose, targets, own, included: inIncluded };
}

/** A link gives each finding once, where it is written, however many pages show it. */
export function linkFindings(resolved: readonly ResolvedLinks[]): Diagnostic[] {
  const included = resolved.flatMap((links) => links.included);
  const includedPlaces = new Set(included.map(({ place }) => place));
  // A fragment's links are judged in the pages that show it.
  const counts = (finding: Diagnostic): boolean => !includedPlaces.has(placeOf(finding)) || isReadAlone(finding.file);
  const found = resolved.flatMap(({ own }) => own).filter(counts);
  const seen = new Set(found.map(identityOf));
  for (const finding of included.flatMap(({ findings }) => findings)) {
    if (!seen.has(identityOf(finding))) found.push(finding);
    seen.add(identityOf(finding));
  }
  return found;
}

/** Each page that takes in a file finds the same faults in it, and the same comments that silence them. */
export function withoutRepeats<Item>(items: readonly Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
