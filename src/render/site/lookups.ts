// What the page of a document, a task or a source file depends on, so that a rebuild can leave it alone. `watchSite`
// tells each key that a page looks up, and `factsAt` gives all that the site holds under a key. They list the same tables.
// What is worked out once for many pages must be a member of the site, or only the first page would be seen to need it.
import { createHash } from "node:crypto";
import type { Entry } from "../../model/model.js";
import { isSvg, type RepoPath } from "../../model/paths.js";
import type { Edge } from "../../model/relations.js";
import type { Health } from "../../validate/health.js";
import type { Step } from "../../validate/trail/histories.js";
import type { Site } from "./page.js";

// Any other key is a path, an id or the name of a feature.
/** What every page shows. */
export const FRAME = "\0frame";
/** The sections, and the order of the documents in them. */
const TREE = "\0tree";
/** Something that is in no table, such as the list of all tasks. Such a page is drawn after any change to an outline. */
export const ANYTHING = "\0anything";

export function watchSite(site: Site, note: (key: string) => void): Site {
  const { model, router, tree, work, linked, folders, code } = site;

  /** `real`, with the members in `known` in place of its own. The use of any other is noted as `otherwise`. */
  function watchObject<Real extends object>(real: Real, known: Partial<Real>, otherwise = ANYTHING): Real {
    function get(_: Real, name: string | symbol): unknown {
      note(otherwise);
      const member = real[name as keyof Real];
      return typeof member === "function" ? member.bind(real) : member;
    }
    return Object.setPrototypeOf(known, new Proxy(real, { get }));
  }
  function noting<Asked, Answer>(ask: (asked: Asked) => Answer, keyOf: (asked: Asked) => string = String) {
    return (asked: Asked): Answer => {
      note(keyOf(asked));
      return ask(asked);
    };
  }
  function watchMap<Key, Value>(real: ReadonlyMap<Key, Value>, keyOf?: (key: Key) => string): ReadonlyMap<Key, Value> {
    return watchObject(real, {
      get: noting((key) => real.get(key), keyOf),
      has: noting((key) => real.has(key), keyOf),
    });
  }
  function watchSet<Real extends { has(path: RepoPath): boolean }>(real: Real): Real {
    return watchObject(real, { has: noting((path: RepoPath) => real.has(path)) } as Partial<Real>);
  }

  const { ofFile, ofTask } = site.trail();
  const trail = { ofFile: watchMap(ofFile), ofTask: watchMap(ofTask, ({ path }) => path) };
  return {
    title: site.title,
    tabs: site.tabs,
    isPublic: site.isPublic,
    usage: site.usage,
    readTheme: site.readTheme,
    model: watchObject(model, {
      config: model.config,
      sourceUrl: model.sourceUrl,
      byPath: watchMap(model.byPath),
      byId: watchMap(model.byId),
      outgoing: watchMap(model.outgoing),
      incoming: watchMap(model.incoming),
      targets: watchMap(model.targets),
      unresolved: watchMap(model.unresolved),
      evidenceFiles: watchMap(model.evidenceFiles),
    }),
    router: watchObject(router, {
      entry: noting(router.entry),
      folder: noting(router.folder),
      codeFolder: noting(router.codeFolder),
      copy: noting(router.copy),
      drawing: noting(router.drawing),
      feature: noting(router.feature),
    }),
    tree: watchObject(tree, { titles: watchMap(tree.titles) }, TREE),
    work: watchObject(work, {
      byTask: watchMap(work.byTask, ({ path }) => path),
      received: watchMap(work.received, (item) => item?.task.path ?? ANYTHING),
    }),
    linked: {
      copied: watchSet(linked.copied),
      drawings: watchSet(linked.drawings),
      withheld: watchMap(linked.withheld),
    },
    folders: { sections: watchSet(folders.sections), code: watchSet(folders.code) },
    code: code && { packages: code.packages, files: watchMap(code.files), importers: watchMap(code.importers) },
    mentionsOf: noting(site.mentionsOf),
    successorsInForce: noting(site.successorsInForce, pathOf),
    trail: () => trail,
    health: noting<void, Health>(site.health, () => ANYTHING),
    readListed: noting(site.readListed, (path) => (isSvg(path) ? path : ANYTHING)),
  };
}

const pathOf = ({ path }: { readonly path: RepoPath }): RepoPath => path;

const edgeFacts = ({ from, to, type, inferred, note }: Edge) => [from, to, type, inferred, note];

const stepFacts = ({ round, ...step }: Step) => [round.task.path, round.at, step];

function treeFacts({ tree }: Site): unknown {
  const { root, sections, afterDocs } = tree;
  const listed = [root, ...sections].map(({ path, title, lead, children }) => [
    path,
    title,
    lead?.path,
    children.map(pathOf),
  ]);
  return [listed, afterDocs?.path];
}

function taskFacts({ work, trail }: Site, entry: Entry | undefined): unknown {
  const item = entry?.kind === "task" ? work.byTask.get(entry) : undefined;
  if (!item) return undefined;
  const { task, ...stage } = item;
  const received = work.received.get(item)?.map((given) => [given.item.task.path, given.finding.anchor]);
  return [stage, received, trail().ofTask.get(task)?.map(stepFacts)];
}

function codeFacts({ code, mentionsOf }: Site, path: RepoPath): unknown {
  const file = code?.files.get(path);
  if (!file) return undefined;
  const { linkedFrom, rules, allowedBy } = mentionsOf(path);
  const allowing = allowedBy.map(({ task }) => task.path);
  return [file, code?.importers.get(path), linkedFrom.map(pathOf), rules.map(pathOf), allowing];
}

function fileFacts({ model, linked, readListed }: Site, path: RepoPath): unknown {
  const withheld = linked.withheld.get(path);
  const drawing = isSvg(path) && !withheld ? readListed(path) : undefined;
  return [withheld, model.evidenceFiles.get(path), drawing && createHash("sha256").update(drawing).digest("base64")];
}

/**
 * As plain data. One entry within another's facts is only named, since a page that shows it looks it up too. Whether
 * a file or folder is in the site shows in its routes. `versionOf` must differ whenever the entry does.
 */
export function factsAt(site: Site, key: string, versionOf: (entry: Entry) => string): unknown {
  const { model, router, tree } = site;
  if (key === FRAME) return [model.config.layers, model.sourceUrl, site.title, site.tabs, site.code?.packages];
  if (key === TREE) return treeFacts(site);
  const path = key as RepoPath;
  const entry = model.byPath.get(path);
  return [
    entry && versionOf(entry),
    model.byId.get(key)?.path,
    router.routesOf(key),
    tree.titles.get(path),
    model.outgoing.get(path)?.map(edgeFacts),
    model.incoming.get(path)?.map(edgeFacts),
    model.targets.get(path),
    model.unresolved.get(path),
    site.trail().ofFile.get(path)?.map(stepFacts),
    entry?.kind === "document" && site.successorsInForce(entry).map(pathOf),
    taskFacts(site, entry),
    codeFacts(site, path),
    fileFacts(site, path),
  ];
}
