// Cuts a loaded repository down to its public documents. The site is then drawn from a model that holds nothing else.
import { withoutDiagramSources } from "../markdown/diagram.js";
import type { Document } from "../model/document.js";
import { Failure } from "../model/failure.js";
import type { Model } from "../model/model.js";
import { baseName, isYaml, MARKDOWN_EXTENSION, type RepoPath } from "../model/paths.js";
import type { LinkTarget } from "../model/prose.js";
import { readText } from "../project/project.js";
import { collectionFinder } from "../project/units.js";
import { inUtc } from "../project/utc.js";
import type { SiteInputs } from "../render/site/site.js";
import { validate } from "../validate/validate.js";
import { type ParsedUnit, parseFiles } from "./parse-files.js";
import { withoutTagPaths } from "./public-tags.js";
import { withoutFieldLinks, withoutWikiIds } from "./public-text.js";

const UNPUBLISHED: LinkTarget = { kind: "unavailable", broken: false, reason: "Not published" };

/** Broken frontmatter publishes nothing: what could be read of it may not be what was meant. */
const isPublic = ({ visibility, intact, isDraft }: Document): boolean => intact && visibility === "public" && !isDraft;

/** What is public: each document's path, and the names by which `[[name]]` can reach it. */
interface Published {
  readonly paths: ReadonlySet<RepoPath>;
  readonly names: ReadonlySet<string | undefined>;
}

/**
 * `[[id]]` in prose, a tag shown as text, and any link in a field, would print its target: in the page, and in all that is
 * made from its text. So the document is parsed again without them. Undefined if it has none.
 */
async function parseCleaned(
  root: string,
  model: Model,
  { path, prose }: Document,
  published: Published,
): Promise<ParsedUnit | undefined> {
  // A YAML file's page is its source, and has no links.
  if (isYaml(path)) return undefined;
  const targets = model.targets.get(path) ?? [];
  const hidden = prose.links.filter(({ kind }, at) => {
    const target = targets[at];
    return kind === "wiki" && !(target?.kind === "entry" && published.paths.has(target.path));
  });
  const written = readText(root, path)?.text ?? "";
  const proseCleaned = await withoutTagPaths(withoutWikiIds(written, hidden));
  const cleaned = await withoutFieldLinks(proseCleaned, (name) => published.names.has(name));
  if (cleaned === written) return undefined;
  const unit = { path, files: [path], collection: collectionFinder(model.config)(path) };
  return inUtc(() => parseFiles(unit, [{ path, bytes: Buffer.from(cleaned) }], true));
}

export async function publicOnly(root: string, { model, pageIndexes, readListed }: SiteInputs): Promise<SiteInputs> {
  const chosen = model.documents.filter(isPublic);
  if (chosen.length === 0)
    throw new Failure(
      "usage",
      "No document is public.",
      "Put `visibility: public` in the frontmatter of each to publish. One with `draft: true` is never public.",
    );
  const paths = new Set(chosen.map(({ path }) => path));
  const ids = new Set(chosen.map(({ id }) => id));
  const fileNames = chosen.map(({ path }) => baseName(path).replace(MARKDOWN_EXTENSION, ""));
  const published = { paths, names: new Set([...ids, ...fileNames]) };
  const targetsOf = ({ path }: Document): readonly LinkTarget[] => model.targets.get(path) ?? [];

  const entries: Document[] = [];
  const indexes: Map<Document["path"], NonNullable<ParsedUnit["index"]>> = new Map();
  for (const document of chosen) {
    const cleaned = await parseCleaned(root, model, document, published);
    const { entry, index } = cleaned ?? { entry: document, index: pageIndexes.get(document.path) };
    if (entry?.kind !== "document" || !index || !isPublic(entry)) continue;
    // Fields that we do not know may name anything. A path that names nothing here is never shown.
    const relations = entry.relations.filter(({ target }) => ids.has(target) || /[./]/.test(target));
    const prose = { ...entry.prose, html: withoutDiagramSources(entry.prose.html) };
    entries.push({ ...entry, prose, relations, extras: [], diagnostics: [] });
    indexes.set(entry.path, index);
  }

  const pictures = chosen.flatMap(targetsOf).flatMap((target) => (target.kind === "picture" ? target.path : []));
  const { config } = model;
  const files = [...paths, ...pictures];
  // The remote's address is not published unless the configuration gives it.
  const cut = validate({
    config,
    sourceUrl: config.docs.sourceUrl,
    entries,
    files,
    read: () => undefined,
    extensionSensors: () => [],
    evidenceFiles: new Map(),
  });
  const targets = new Map(
    [...cut.targets].map(([path, all]) => [
      path,
      all.map((target) => (target.kind === "unavailable" || target.kind === "file" ? UNPUBLISHED : target)),
    ]),
  );
  return { model: { ...cut, targets, diagnostics: [] }, pageIndexes: indexes, readListed, isPublic: true };
}
