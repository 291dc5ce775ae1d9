// One index of everything that a link or relation can name, built once.

import type { Config } from "../model/config.js";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { type DocsRoot, isWithin, rootOf } from "../model/docs-root.js";
import { declaringFile, proseOf } from "../model/entries.js";
import { GENERATORS } from "../model/generators.js";
import type { Entry } from "../model/model.js";
import { baseName, folderOf, PAGE_EXTENSION, PLAIN_CONFIG, PLANE, type RepoPath } from "../model/paths.js";
import { groupBy, lazy } from "../model/plain-data.js";
import type { Prose } from "../model/prose.js";
import { type Shortlist, shortlistOf } from "../model/shortlist.js";
import type { ReadListed } from "../model/source.js";
import { followMove, locateTaskFile } from "../model/task-folder.js";
import { type FileIndex, indexFiles, type Symlinks } from "./file-index.js";
import { splitUrl } from "./link-paths.js";
import { anyPathTest } from "./path-patterns.js";
import { type Place, placeFinder } from "./sites/site.js";

export interface Catalogue {
  readonly files: FileIndex;
  readonly byId: ReadonlyMap<string, Entry>;
  readonly byPath: ReadonlyMap<RepoPath, Entry>;
  /** The one document with this file name, less its extension. */
  byFileName(name: string): Entry | undefined;
  readonly idsLike: Shortlist;
  /** Of all that `[[name]]` can name. */
  readonly wikiNamesLike: Shortlist;
  /** Whether the repository has a plane or our configuration, or any `[[name]]` in it names an entry. */
  linksByName(): boolean;
  /** Whether this entry alone is enough to make `linksByName` true. */
  usesNames(entry: Entry): boolean;
  /** The entry whose page shows a file, with the file's prose if it is Markdown. */
  ownerOf(path: RepoPath): { entry: Entry; prose?: Prose } | undefined;
  /** Undefined for a file in no docs root. */
  placeOf(file: RepoPath): Place | undefined;
  folderOfTask(id: string): RepoPath | undefined;
  isExternal(target: string): boolean;
}

/** What a catalogue is made from, besides the entries. */
export interface Surroundings {
  readonly config: Config;
  readonly roots: readonly DocsRoot[];
  readonly files: readonly RepoPath[];
  readonly submodules?: readonly RepoPath[];
  readonly symlinks?: Symlinks;
  readonly read: ReadListed;
}

const isIntact = (entry: Entry): boolean => entry.kind === "task" || entry.intact;

const comparableName = (fileName: string): string => fileName.replace(PAGE_EXTENSION, "").toLowerCase();

/**
 * An id read out of broken frontmatter can be linked to, but never counts as a duplicate. One that its generator keeps
 * to a folder can be linked to where no other entry has it.
 */
function indexIds(
  entries: readonly Entry[],
  roots: readonly DocsRoot[],
  diagnostics: Diagnostic[],
): Map<string, Entry> {
  function isLocal({ path }: Entry): boolean {
    const root = rootOf(roots, path);
    return root !== undefined && GENERATORS[root.generator].addressing.hasLocalIds === true;
  }
  const named = entries.filter(({ id }) => id !== undefined);
  const rank = (entry: Entry): number => (isIntact(entry) ? Number(isLocal(entry)) : 2);
  const byId = new Map<string, Entry>();
  const holders = new Map<string, Entry>();
  for (const entry of named.toSorted((left, right) => rank(left) - rank(right))) {
    const id = entry.id ?? "";
    if (!byId.has(id)) byId.set(id, entry);
    const key = isLocal(entry) ? `${folderOf(entry.path)}\0${id}` : id;
    const first = holders.get(key);
    if (!first) holders.set(key, entry);
    else if (isIntact(entry)) {
      const message = `The id "${entry.id}" is also used at ${declaringFile(first)}:${first.idPosition.line}.`;
      const fix = "Give one of the two a new id.";
      diagnostics.push(diagnostic("id-duplicate", declaringFile(entry), entry.idPosition, message, fix));
    }
  }
  return byId;
}

export function buildCatalogue(
  entries: readonly Entry[],
  { config, roots, files: paths, submodules = [], symlinks, read }: Surroundings,
  diagnostics: Diagnostic[],
): Catalogue {
  const byPath = new Map(entries.map((entry) => [entry.path, entry]));
  const tasks = entries.filter((entry) => entry.kind === "task");
  const taskFolders = new Map(tasks.map(({ id, path }) => [id, path]));
  const folderOfTask = (id: string): RepoPath | undefined => taskFolders.get(id);
  const fileNames = lazy(() => groupBy(entries, ({ path }) => comparableName(baseName(path))));
  const files = indexFiles(paths, symlinks);
  const byId = indexIds(entries, roots, diagnostics);
  const wikiNames = lazy(() => shortlistOf([...byId.keys(), ...fileNames().keys()]));
  const isName = (name: string): boolean => byId.has(name) || fileNames().has(comparableName(name));
  const hasWikiLink = ({ links }: Prose): boolean =>
    links.some(({ kind, url }) => kind === "wiki" && isName(splitUrl(url).written));
  const usesNames = (entry: Entry): boolean => isWithin(PLANE, entry.path) || proseOf(entry).some(hasWikiLink);
  return {
    files,
    byId,
    byPath,
    byFileName(name) {
      const namesakes = fileNames().get(comparableName(name));
      return namesakes?.length === 1 ? namesakes[0] : undefined;
    },
    idsLike: shortlistOf([...byId.keys()]),
    wikiNamesLike: (typed) => wikiNames()(typed),
    linksByName: lazy(() => files.isFile(PLAIN_CONFIG) || entries.some(usesNames)),
    usesNames,
    ownerOf(named) {
      const path = byPath.has(named) ? named : followMove(named, folderOfTask);
      const entry = byPath.get(path) ?? byPath.get(locateTaskFile(path)?.path ?? path);
      return entry && { entry, prose: proseOf(entry).find((prose) => prose.path === path) };
    },
    placeOf: placeFinder({ roots, files, byPath, read }),
    folderOfTask,
    isExternal: anyPathTest([...config.docs.external, ...submodules]),
  };
}

/** The same catalogue, after the text of some documents has changed. Only `ownerOf` gives a document's text. */
export function withTextsFrom(catalogue: Catalogue, byPath: ReadonlyMap<RepoPath, Entry>): Catalogue {
  function ownerOf(path: RepoPath): ReturnType<Catalogue["ownerOf"]> {
    const owner = catalogue.ownerOf(path);
    const entry = owner && byPath.get(owner.entry.path);
    return entry?.kind === "document" ? { entry, prose: entry.prose } : owner;
  }
  return { ...catalogue, ownerOf };
}
