// Cuts a loaded repository down to its public documents. The site is then drawn from a model that holds nothing else.
import { withoutDiagramSources } from "../../markdown/diagram.js";
import type { Document } from "../../model/document.js";
import { Failure } from "../../model/failure.js";
import { markdownName, type RepoPath } from "../../model/paths.js";
import { listSome } from "../../model/wording.js";
import { inUtc } from "../../project/utc.js";
import type { SiteInputs } from "../../render/site/site.js";
import type { PageIndex } from "../../search/page-index.js";
import type { Loaded } from "../load.js";
import { parseCleaned } from "./cleaned-page.js";
import { publicModel } from "./model.js";
import { publicPolicy, unmatchedPatterns } from "./policy.js";
import { skippedPages } from "./skipped.js";

/** Drops the parts of a document that may name what is private. */
function trimDocument(document: Document, ids: ReadonlySet<string | undefined>): Document {
  // Fields that we do not know may name anything. A path that names nothing here is never shown.
  const relations = document.relations.filter(({ target }) => ids.has(target) || /[./]/.test(target));
  const prose = { ...document.prose, html: withoutDiagramSources(document.prose.html) };
  return { ...document, prose, relations, extras: [], diagnostics: [] };
}

function requireSome(documents: readonly Document[], skipped: readonly RepoPath[]): void {
  if (documents.length > 0) return;
  if (skipped.length > 0) {
    const message = `No document is public. Skipped for broken frontmatter: ${listSome(skipped)}.`;
    throw new Failure("usage", message, "Run `docs lint` to see what is wrong.");
  }
  const fix =
    "Put `visibility: public` in the frontmatter of each to publish, or list patterns under docs.public. " +
    "One with `draft: true` is never public.";
  throw new Failure("usage", "No document is public.", fix);
}

export interface PublicNotes {
  /** What is not in the site, though a public page includes it or links to it, or a pattern covers it. */
  readonly withheld: readonly RepoPath[];
  /** The pages that are meant to be public, and whose frontmatter cannot be read. */
  readonly skipped: readonly RepoPath[];
  /** The patterns of `docs.public` that match no file. */
  readonly unmatched: readonly string[];
}

export async function publicOnly(loaded: Loaded): Promise<{ inputs: SiteInputs; notes: PublicNotes }> {
  const { model, pageIndexes, readListed, sampleListed } = loaded;
  const { isPublic, isNamed, isCovered, isMatched } = publicPolicy(loaded);
  const chosen = new Map(model.documents.filter(({ path }) => isPublic(path)).map((one) => [one.path, one]));
  const documents = [...chosen.values()];
  const skipped = skippedPages(loaded, isMatched);
  requireSome(documents, skipped);

  const withheld = new Set(
    model.documents.map(({ path }) => path).filter((path) => isCovered(path) && !isPublic(path)),
  );
  function noting(path: RepoPath, isAllowed: boolean): boolean {
    if (!isAllowed) withheld.add(path);
    return isAllowed;
  }
  const ids = new Set(documents.map(({ id }) => id));
  const names = new Set([...ids, ...documents.map(({ path }) => markdownName(path))]);
  const published = {
    names,
    isPublic,
    isNamed,
    mayInclude: (path: RepoPath, asCode: boolean) => noting(path, isCovered(path) || (!asCode && isPublic(path))),
    mayLink: (path: RepoPath) => noting(path, isPublic(path)),
  };
  const entries: Document[] = [];
  const indexes = new Map<RepoPath, PageIndex>();
  for (const unit of loaded.selected) {
    const document = chosen.get(unit.path);
    if (!document) continue;
    const cleaned = await inUtc(() => parseCleaned(loaded, unit, document, published));
    const { entry, index } = cleaned ?? { entry: document, index: pageIndexes.get(document.path) };
    if (entry?.kind !== "document" || !index) continue;
    entries.push(trimDocument(entry, ids));
    indexes.set(entry.path, index);
  }
  const cut = publicModel(loaded, entries, published);
  const inputs = { model: cut, pageIndexes: indexes, readListed, sampleListed, isPublic: true };
  return { inputs, notes: { withheld: [...withheld].sort(), skipped, unmatched: unmatchedPatterns(loaded) } };
}
