// Chooses the sources, and groups them into the units that are parsed and cached: a document, or a task's folder.

import type { Collection } from "../model/collection.js";
import type { Config } from "../model/config.js";
import { ADAPTER_MANIFEST, isMarkdown, isYaml, type RepoPath } from "../model/paths.js";
import type { ReadListed } from "../model/source.js";
import { isTaskSource, locateTaskFile, type TaskFolder } from "../model/task-folder.js";
import { Fields } from "../parse/fields.js";
import { decode } from "../parse/source.js";
import { parseYaml } from "../parse/yaml.js";
import { anyPathTest } from "../validate/path-patterns.js";

export interface Unit {
  readonly path: RepoPath;
  readonly files: RepoPath[];
  readonly task?: TaskFolder;
  readonly collection?: Collection;
  readonly isCode?: boolean;
}

export const DEPENDENCY =
  /(?:^|\/)(?:node_modules|bower_components|vendor|third[_-]party|site-packages|\.?venv|Pods)\//;
const TEMPLATE =
  /^\.ai\/(?:templates|adapters)\/|(?:^|\/)\.(?:github|gitlab)\/(?:issue|pull_request|merge_request)_templates?[/.]/i;

function generatedFiles(read: ReadListed): Set<string | undefined> {
  const bytes = read(ADAPTER_MANIFEST) ?? new Uint8Array();
  const manifest = parseYaml(decode({ path: ADAPTER_MANIFEST, bytes }).text);
  return new Set(new Fields(manifest.value).each("entries").map((entry) => entry.text("path")));
}

/** Tells the first collection that includes a path. */
export function collectionFinder({ docs }: Config): (path: RepoPath) => Collection | undefined {
  const tests = docs.collections.map((collection) => ({ collection, includes: anyPathTest(collection.include) }));
  return (path) =>
    isMarkdown(path) || isYaml(path) ? tests.find(({ includes }) => includes(path))?.collection : undefined;
}

export function selectUnits(config: Config, files: readonly RepoPath[], read: ReadListed): Unit[] {
  const collectionOf = collectionFinder(config);
  const { include, exclude } = config.docs;
  const generated = generatedFiles(read);
  const byDefault = (path: string): boolean => !DEPENDENCY.test(path) && !TEMPLATE.test(path) && !generated.has(path);
  const included = include.length > 0 ? anyPathTest(include) : byDefault;
  const excluded = anyPathTest(exclude);
  const units = new Map<RepoPath, Unit>();

  function addDocument(path: RepoPath): void {
    // A collection's pattern does not reach into a dependency's folder, unless `docs.include` does.
    if (DEPENDENCY.test(path) && !included(path)) return;
    const collection = collectionOf(path);
    const isSource = collection !== undefined || (isMarkdown(path) && included(path));
    if (isSource && !excluded(path)) units.set(path, { path, files: [path], collection });
  }

  function addTaskFile(path: RepoPath, { file, ...task }: TaskFolder & { file: string }): void {
    if (!isTaskSource(file) || excluded(path)) return;
    const unit = units.get(task.path) ?? { path: task.path, files: [], task };
    unit.files.push(path);
    units.set(task.path, unit);
  }

  for (const path of files) {
    const located = locateTaskFile(path);
    if (located) addTaskFile(path, located);
    else addDocument(path);
  }
  return [...units.values()];
}
