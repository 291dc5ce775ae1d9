// The first half of validation: all that follows from frontmatter, titles and tasks, whatever the documents go on to say.
import type { Config } from "../model/config.js";
import type { Diagnostic, Ignore } from "../model/diagnostic.js";
import type { DocsRoot } from "../model/docs-root.js";
import type { Entry, Model } from "../model/model.js";
import { sortNaturally } from "../model/order.js";
import type { RepoPath } from "../model/paths.js";
import { groupBy } from "../model/plain-data.js";
import type { Sensor } from "../model/policy.js";
import type { Edge, UnresolvedRelation } from "../model/relations.js";
import type { ReadListed } from "../model/source.js";
import { unquotedSettings } from "../parse/config-layers.js";
import { checkAdoption } from "./adoption.js";
import { buildCatalogue, type Catalogue } from "./catalogue.js";
import { checkConfigPaths } from "./config-paths.js";
import { checkCycles } from "./cycles.js";
import { authoredEdges } from "./edges.js";
import type { Symlinks } from "./file-index.js";
import { checkHistory } from "./history-checks.js";
import { checkScopes } from "./scope-checks.js";
import { checkSensorNames } from "./sensor-names.js";
import { checkNavigations } from "./sites/nav-entries.js";
import { unreadableSettings } from "./sites/unreadable.js";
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

export interface Records {
  /** The model, but for what the documents' text adds to it. */
  readonly known: Omit<Model, "edges" | "outgoing" | "incoming" | "targets" | "diagnostics">;
  readonly declaredEdges: readonly Edge[];
  readonly findings: readonly Diagnostic[];
  readonly catalogue: Catalogue;
}

export function joinRecords(parsed: ParsedRepository): Records {
  const { config, sourceUrl, roots, evidenceFiles, read } = parsed;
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
  // Joining finds duplicate ids, and relations that lead nowhere.
  const joining: Diagnostic[] = [];
  const catalogue = buildCatalogue(entries, parsed, joining);
  const unresolved: UnresolvedRelation[] = [];
  const authored = new Map(entries.flatMap((entry) => [...authoredEdges(entry, catalogue, joining, unresolved)]));
  const declaredEdges = settleEdges(authored, catalogue.byPath);
  const settled = settleStatuses(documents, declaredEdges);
  const byPath = new Map(catalogue.byPath);
  for (const document of settled) byPath.set(document.path, document);

  const findings = [
    joining,
    tasks.flatMap((task) => [...checkTask(task, evidenceFiles), ...checkHistory(task)]),
    checkConfigPaths(config, catalogue, roots, read),
    checkNavigations(roots, catalogue, read),
    unquotedSettings(config),
    unreadableSettings(roots),
    checkCycles(authored, catalogue.byPath),
    checkScopes(tasks, read),
    checkSensorNames(documents, tasks, parsed.extensionSensors, read),
    checkAdoption(documents, read),
  ].flat();

  const known = {
    config,
    sourceUrl,
    roots,
    documents: settled,
    tasks,
    byPath,
    byId: new Map([...catalogue.byId].map(([id, entry]) => [id, byPath.get(entry.path) ?? entry])),
    evidenceFiles,
    goneFiles: findGoneFiles(tasks, (path) => catalogue.files.isFile(path)),
    unresolved: groupBy(unresolved, ({ from }) => from),
  };
  return { known, declaredEdges, findings, catalogue };
}
