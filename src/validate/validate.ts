// Joins the parsed records into the model, and runs every check on it.

import type { Config } from "../model/config.js";
import { compareDiagnostics, type Diagnostic, type Ignore } from "../model/diagnostic.js";
import type { DocsRoot } from "../model/docs-root.js";
import { proseOf } from "../model/entries.js";
import type { Entry, Model } from "../model/model.js";
import { sortNaturally } from "../model/order.js";
import type { RepoPath } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";
import type { Sensor } from "../model/policy.js";
import type { UnresolvedRelation } from "../model/relations.js";
import type { ReadListed } from "../model/source.js";
import { unquotedSettings } from "../parse/config-layers.js";
import { checkAdoption } from "./adoption.js";
import { buildCatalogue } from "./catalogue.js";
import { checkConfigPaths } from "./config-paths.js";
import { checkCycles } from "./cycles.js";
import { authoredEdges, inferredEdges } from "./edges.js";
import type { Symlinks } from "./file-index.js";
import { checkHistory } from "./history-checks.js";
import { resolveAllLinks, withoutRepeats } from "./included-links.js";
import { checkLines } from "./line-links.js";
import { checkScopes } from "./scope-checks.js";
import { checkSections } from "./sections.js";
import { checkSensorNames } from "./sensor-names.js";
import { applySeverities } from "./severities.js";
import { checkNavigations } from "./sites/nav-entries.js";
import { unreadableSettings } from "./sites/unreadable.js";
import { softened } from "./softened.js";
import { asWritten, settleEdges, settleStatuses } from "./succession.js";
import { checkTask } from "./task-checks.js";
import { withTitles } from "./titles.js";
import { findGoneFiles } from "./trail/rounds.js";

export interface ParsedRepository {
  readonly config: Config;
  readonly sourceUrl?: string;
  readonly roots: readonly DocsRoot[];
  readonly entries: readonly Entry[];
  readonly files: readonly RepoPath[];
  readonly submodules?: readonly RepoPath[];
  readonly symlinks?: Symlinks;
  readonly ignores?: readonly Ignore[];
  readonly evidenceFiles: Model["evidenceFiles"];
  /** For the few checks that look into a file which is not a record. */
  readonly read: ReadListed;
  /** Asked for only where a contract names a sensor. */
  readonly extensionSensors: () => readonly Sensor[];
}

export function validate(parsed: ParsedRepository): Model {
  const { config, sourceUrl, roots, evidenceFiles, read } = parsed;
  const ignores = withoutRepeats(parsed.ignores ?? []);
  const asParsed = sortNaturally(
    parsed.entries.filter((entry) => entry.kind === "document").map(asWritten),
    ({ path }) => path,
  );
  const documents = withTitles(asParsed, roots, config);
  const tasks = sortNaturally(
    parsed.entries.filter((entry) => entry.kind === "task"),
    ({ id, path }) => `${id} ${path}`,
  );
  const entries = [...documents, ...tasks];
  // Joining finds duplicate ids, and links and relations that lead nowhere.
  const joining: Diagnostic[] = [];
  const catalogue = buildCatalogue(entries, parsed, joining);
  const proses = entries.flatMap(proseOf);
  const targets = resolveAllLinks(proses, catalogue, joining);
  const unresolved: UnresolvedRelation[] = [];
  const authored = new Map(entries.flatMap((entry) => [...authoredEdges(entry, catalogue, joining, unresolved)]));
  const edges = [...settleEdges(authored, catalogue.byPath), ...inferredEdges(entries, roots, targets)];
  const settled = settleStatuses(documents, edges);
  const byPath = new Map(catalogue.byPath);
  for (const document of settled) byPath.set(document.path, document);

  const found = [
    joining,
    withoutRepeats(documents.flatMap((document) => document.diagnostics)),
    documents.flatMap((document) => checkSections(document, config.docs.sections)),
    tasks.flatMap((task) => [...checkTask(task, evidenceFiles), ...checkHistory(task)]),
    checkConfigPaths(config, catalogue, roots, read),
    checkNavigations(roots, catalogue, read),
    unquotedSettings(config),
    unreadableSettings(roots),
    checkCycles(authored, catalogue.byPath),
    checkLines(proses, targets, read),
    checkScopes(tasks, read),
    checkSensorNames(documents, tasks, parsed.extensionSensors, read),
    checkAdoption(documents, read),
  ].flat();

  return {
    config,
    sourceUrl,
    roots,
    documents: settled,
    tasks,
    byPath,
    byId: new Map([...catalogue.byId].map(([id, entry]) => [id, byPath.get(entry.path) ?? entry])),
    edges,
    outgoing: groupBy(edges, ({ from }) => from),
    incoming: groupBy(edges, ({ to }) => to),
    targets,
    evidenceFiles,
    goneFiles: findGoneFiles(tasks, (path) => catalogue.files.isFile(path)),
    unresolved: groupBy(unresolved, ({ from }) => from),
    diagnostics: applySeverities(softened(found, documents), ignores, config.docs.severities).sort(compareDiagnostics),
  };
}
