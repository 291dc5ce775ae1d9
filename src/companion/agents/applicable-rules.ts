// The resolved view: the rules, decisions and sensors that bear on a task or a path. It reads frontmatter only.

import { type Accepts, loadExtensions } from "../../adapters/enabled-extensions.js";
import { guidanceReader } from "../../adapters/guidance.js";
import { folderOf, PLANE, type RepoPath, resolvePath } from "../../model/paths.js";
import { isSensorFile, SENSORS_FOLDER, type Sensor } from "../../model/policy.js";
import type { Task } from "../../model/task.js";
import { type Extension, sensorsOf } from "../../parse/extension.js";
import { byScope, type Guidance, parseGuidance } from "../../parse/guidance.js";
import { parseSensor } from "../../parse/sensor.js";
import { decode } from "../../parse/source.js";
import { type Project, readText } from "../../project/project.js";
import { selectUnits } from "../../project/units.js";
import { readRegularFile, readSource } from "../../repo/files.js";
import { readIgnores } from "../../repo/ignored.js";
import { listDocuments } from "../../repo/listing.js";
import { listFilesBelow } from "../../repo/task-folders.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import { readScope } from "../../validate/scope.js";
import { findOverlap } from "../../validate/scope-overlap.js";

export interface Context {
  /** From the widest scope to the narrowest. */
  readonly rules: readonly Guidance[];
  readonly decisions: readonly Guidance[];
  readonly sensors: readonly Sensor[];
}

/** What the view is of. */
interface Subject {
  touches(patterns: readonly string[]): boolean;
  readonly phase?: string;
  readonly sensors: readonly string[];
  /** What it is called in a relation, and what its own relations name. */
  readonly names: readonly string[];
  readonly related: readonly string[];
}

export function taskSubject({ id, contract, relations }: Pick<Task, "id" | "contract" | "relations">): Subject {
  const scope = readScope(contract);
  return {
    touches: (targets) => findOverlap(scope, readScope({ targets, forbidden: [] })) !== undefined,
    phase: contract.phase,
    sensors: contract.sensors,
    names: [id],
    related: relations.map(({ target }) => target),
  };
}

export function pathSubject(path: RepoPath, isFolder: boolean, phase?: string): Subject {
  const below = readScope({ targets: [path ? `${path}/` : "**"], forbidden: [] });
  const touches = (targets: readonly string[]): boolean =>
    anyPathTest(targets)(path) || (isFolder && findOverlap(below, readScope({ targets, forbidden: [] })) !== undefined);
  return { touches, phase, sensors: [], names: [path], related: [] };
}

export function workTreeSensors(
  root: string,
  extensions: readonly Extension[],
  accepts: Accepts = () => true,
): Sensor[] {
  const paths = listFilesBelow(root, SENSORS_FOLDER).map((name) => `${SENSORS_FOLDER}/${name}` as RepoPath);
  const sources = paths
    .filter(isSensorFile)
    .filter(accepts)
    .flatMap((path) => readText(root, path) ?? []);
  const own = sources.flatMap((source) => parseSensor(source.path, parseGuidance(source).yaml).sensor ?? []);
  return [...own, ...extensions.flatMap(sensorsOf)];
}

function readDecisions(project: Project, documents: readonly RepoPath[]): Guidance[] {
  const root = project.folder;
  const units = selectUnits(project.config, documents, (path) => readRegularFile(root, path));
  return units.flatMap(({ path, collection }) => {
    const file = readSource(root, path);
    const start = file && "bytes" in file ? Buffer.from(file.bytes.subarray(0, 4000)).toString("latin1") : "";
    const isDecision = /^(?:decision|adr)$/i.test(collection?.type ?? /^type: *["']?(\w+)/im.exec(start)?.[1] ?? "");
    return file && isDecision ? [parseGuidance(decode(file))].filter(({ inForce }) => inForce) : [];
  });
}

/** The view goes into a task's log and prompts, which are committed. So it takes nothing from a file that git ignores. */
export async function resolveContext(project: Project, subject: Subject): Promise<Context> {
  const { isIgnored } = readIgnores(project.folder, PLANE);
  // The extensions are read while git lists the documents.
  const readExtensions = async (): Promise<Extension[]> => loadExtensions(project, (path) => !isIgnored(path));
  const [documents, extensions] = await Promise.all([listDocuments(project), readExtensions()]);
  // Most rules and sensors are among those documents, so git is seldom asked again.
  const listed = new Set(documents);
  const accepts: Accepts = (path) => listed.has(path) || !isIgnored(path);
  const isRelated = (from: Guidance, names: ReadonlySet<string | undefined>): boolean =>
    from.related.some((target) => names.has(target) || names.has(resolvePath(folderOf(from.path), target) ?? target));
  const cited = new Set(subject.related);
  const isCited = ({ id, path }: Guidance): boolean => cited.has(path) || cited.has(id ?? path);

  const rules = guidanceReader(project.folder, extensions, accepts)
    .below("rules")
    .filter(
      (rule) =>
        isCited(rule) ||
        ((!rule.phase || rule.phase === subject.phase) &&
          (rule.appliesTo.length === 0 || subject.touches(rule.appliesTo))),
    );
  // A rule that holds everywhere says nothing of which decisions bear on this work.
  const particular = rules.filter((rule) => rule.appliesTo.length > 0 || rule.phase || isCited(rule));
  const names = new Set([...subject.names, ...particular.flatMap(({ id, path }) => [id ?? path, path])]);
  for (const { related } of particular) for (const target of related) cited.add(target);
  const decisions = readDecisions(project, documents).filter(
    (decision) =>
      isCited(decision) ||
      isRelated(decision, names) ||
      (decision.appliesTo.length > 0 && subject.touches(decision.appliesTo)),
  );
  const sensors = workTreeSensors(project.folder, extensions, accepts).filter(
    ({ id, matches }) => subject.sensors.includes(id) || (matches.length > 0 && subject.touches(matches)),
  );
  return { rules: byScope(rules), decisions, sensors };
}
