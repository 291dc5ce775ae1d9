// Finds the documents that speak of a changed file, and that the branch leaves as they were.
import type { BranchFacts } from "../../gate/case/facts.js";
import { classifyUrl } from "../../markdown/urls.js";
import type { Change } from "../../model/change.js";
import { sortNaturally } from "../../model/order.js";
import { baseName, isDocument, isPage, type RepoPath } from "../../model/paths.js";
import { lazy, remember, unique } from "../../model/plain-data.js";
import type { Prose } from "../../model/prose.js";
import { mapStrings } from "../../model/redact.js";
import { parseGuidance } from "../../parse/guidance.js";
import { type Project, readText } from "../../project/project.js";
import { findRoots } from "../../project/roots.js";
import { selectUnits, type Unit } from "../../project/units.js";
import { readRegularFile } from "../../repo/files.js";
import { buildCatalogue, type Catalogue } from "../../validate/catalogue.js";
import { splitUrl } from "../../validate/link-paths.js";
import { findTarget } from "../../validate/locate.js";
import { expandBraces, fixedStartOf, pathTest, tidyPattern } from "../../validate/path-patterns.js";
import type { DocumentToCheck } from "../dossier.js";
import { findCandidates } from "./document-candidates.js";
import { cleanerFor, exactSecrets } from "./redaction.js";

/** These tell what once happened, which no change makes untrue. */
const HISTORY = /^(?:changelog|changes|history|news|releases?)\.(?:md|markdown)$/i;

/** A link to another document is a way to it, and holds for as long as that document is there. */
const isWorthLinking = ({ path, after }: Change): boolean => !(isDocument(path) || isPage(path)) || after === "";

/** A pattern that names no folder and not the file, such as `**` or `*.ts`, holds for every change, so it is no news. */
function namesFile(pattern: string, file: RepoPath): boolean {
  const hasItsName = baseName(tidyPattern(pattern)) === baseName(file);
  return hasItsName || !["", "."].includes(fixedStartOf(pattern));
}

/** Tells which of `files` a pattern names. */
function fileNamer(files: readonly RepoPath[]): (pattern: string) => RepoPath[] {
  return remember((pattern: string) => files.filter(pathTest(pattern)).filter((file) => namesFile(pattern, file)));
}

function linkedFiles({ path, links }: Prose, catalogue: Catalogue): Set<RepoPath | undefined> {
  const local = links.filter(({ kind, url }) => kind !== "wiki" && classifyUrl(url) === "local");
  const paths = local.map(({ url }) => splitUrl(url).written).filter(Boolean);
  return new Set(paths.map((written) => findTarget(path, written, catalogue)));
}

/** `changes` are those that the report is about, and `branch` has all that the branch changes. */
export async function findDocumentsToCheck(
  project: Project,
  branch: BranchFacts,
  changes: readonly Change[],
): Promise<DocumentToCheck[]> {
  const root = project.folder;
  const files = unique(changes.filter(isWorthLinking).map(({ path }) => path));
  if (files.length === 0) return [];
  const tree = [...branch.tree.keys()];
  const read = (path: RepoPath): Buffer | undefined => readRegularFile(root, path);
  const { config } = project;
  const roots = await findRoots(config, tree, read);
  const candidates = await findCandidates(project, files, tree, roots);
  const changed = new Set([...branch.changes.map(({ path }) => path), ...branch.bookkeeping, ...files]);
  const catalogue = lazy(() => buildCatalogue([], { config, roots, files: unique([...tree, ...changed]), read }, []));
  const filesNamedBy = fileNamer(files);

  async function check({ path, collection, rules }: Unit): Promise<DocumentToCheck | undefined> {
    const source = readText(root, path);
    if (!source) return undefined;
    const { isFollowed, appliesTo } = parseGuidance(source);
    if (!isFollowed) return undefined;
    const named = new Set(appliesTo.flatMap(expandBraces).flatMap((pattern) => filesNamedBy(pattern)));
    if (named.size === 0 && !candidates.mayLink.has(path)) return undefined;
    const { parseDocument } = await import("../../parse/document.js");
    const { entry } = await parseDocument(source, false, { collection, rules });
    const { title, prose } = entry;
    if (named.size > 0) return { path, title, because: "applies_to", files: files.filter((file) => named.has(file)) };
    const linked = linkedFiles(prose, catalogue());
    const linkedTo = files.filter((file) => linked.has(file));
    return linkedTo.length > 0 ? { path, title, because: "links", files: linkedTo } : undefined;
  }

  const paths = unique([...candidates.mayLink, ...candidates.mayApply]);
  const unchanged = paths.filter((path) => !changed.has(path) && !HISTORY.test(baseName(path)));
  if (unchanged.length === 0) return [];
  const units = selectUnits({ config, files: unchanged, roots, read });
  const found = (await Promise.all(units.map(check))).filter((document) => document !== undefined);
  // A link is about that very file, while a pattern may be about a whole folder.
  const byPath = sortNaturally(found, ({ path }) => path);
  const inOrder = ["links", "applies_to"].flatMap((kind) => byPath.filter(({ because }) => because === kind));
  const tasks = branch.tasks.map(({ task }) => task);
  return mapStrings(inOrder, cleanerFor(exactSecrets(root, tasks)));
}
