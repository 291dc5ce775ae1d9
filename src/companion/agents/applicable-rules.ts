// Finds the rules, decisions and sensors that apply to a task or a path. It reads frontmatter only.

import { type Accepts, loadExtensions } from "../../adapters/enabled-extensions.js";
import { guidanceReader } from "../../adapters/guidance.js";
import { folderOf, PLANE, type RepoPath, resolvePath } from "../../model/paths.js";
import { isSensorFile, SENSORS_FOLDER, type Sensor } from "../../model/policy.js";
import type { SourceFile } from "../../model/source.js";
import type { Task } from "../../model/task.js";
import { type Extension, sensorsOf } from "../../parse/extension.js";
import { byScope, followedAmong, type Guidance, parseGuidance } from "../../parse/guidance.js";
import { parseSensor } from "../../parse/sensor.js";
import { decode } from "../../parse/source.js";
import { type Project, readText } from "../../project/project.js";
import { selectUnits } from "../../project/units.js";
import { readRegularFile, readSource } from "../../repo/files.js";
import { readIgnores } from "../../repo/ignored.js";
import { listDocuments } from "../../repo/listing.js";
import { listFilesBelow } from "../../repo/task-folders.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import type { Scope } from "../../validate/scope.js";
import { readScope } from "../../validate/scope.js";
import { findOverlap } from "../../validate/scope-overlap.js";

/** Enough of a file to find the `type` in its frontmatter. */
const SAMPLED_BYTES = 4000;

export interface ApplicableRules {
  /** From the widest scope to the narrowest. */
  readonly rules: readonly Guidance[];
  readonly decisions: readonly Guidance[];
  readonly sensors: readonly Sensor[];
}

/** The task or path whose rules are wanted. */
interface Subject {
  touches(patterns: readonly string[]): boolean;
  readonly phase?: string;
  readonly sensors: readonly string[];
  /** What a relation may call it. */
  readonly names: readonly string[];
  /** The targets of its own relations. */
  readonly related: readonly string[];
}

function overlaps(scope: Scope, targets: readonly string[]): boolean {
  return findOverlap(scope, readScope({ targets, forbidden: [] })) !== undefined;
}

export function taskSubject({ id, contract, relations }: Pick<Task, "id" | "contract" | "relations">): Subject {
  const scope = readScope(contract);
  return {
    touches: (targets) => overlaps(scope, targets),
    phase: contract.phase,
    sensors: contract.sensors,
    names: [id],
    related: relations.map(({ target }) => target),
  };
}

export function pathSubject(path: RepoPath, isFolder: boolean, phase?: string): Subject {
  const below = readScope({ targets: [path ? `${path}/` : "**"], forbidden: [] });
  const touches = (targets: readonly string[]): boolean =>
    anyPathTest(targets)(path) || (isFolder && overlaps(below, targets));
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

/** The type that a file's frontmatter gives, found without parsing it. */
function declaredType(file: SourceFile): string {
  if (!("bytes" in file)) return "";
  const start = Buffer.from(file.bytes.subarray(0, SAMPLED_BYTES)).toString("latin1");
  return /^type *[:=] *["']?(\w+)/im.exec(start)?.[1] ?? "";
}

function readDecisions(project: Project, documents: readonly RepoPath[]): Guidance[] {
  const root = project.folder;
  const units = selectUnits({
    config: project.config,
    files: documents,
    roots: [],
    read: (path) => readRegularFile(root, path),
  });
  const decisions: Guidance[] = [];
  for (const { path, collection } of units) {
    const file = readSource(root, path);
    if (!file) continue;
    // What a built-in collection takes for a decision may say only in its text that it is no longer in force.
    const configuredType = collection?.builtIn ? undefined : collection?.type;
    const type = configuredType ?? declaredType(file);
    if (/^(?:decision|adr)$/i.test(type)) decisions.push(parseGuidance(decode(file)));
  }
  return followedAmong(decisions);
}

const isAmong = ({ id, path }: Guidance, names: ReadonlySet<string>): boolean =>
  names.has(path) || names.has(id ?? path);

function relatesTo({ path, relations }: Guidance, names: ReadonlySet<string>): boolean {
  return relations.some(({ target }) => names.has(target) || names.has(resolvePath(folderOf(path), target) ?? target));
}

function ruleApplies({ phase, appliesTo }: Guidance, subject: Subject): boolean {
  if (phase && phase !== subject.phase) return false;
  return appliesTo.length === 0 || subject.touches(appliesTo);
}

/** The decisions that cover the subject's files, or that a relation ties to it or to one of its `rules`. */
function selectDecisions(decisions: readonly Guidance[], subject: Subject, rules: readonly Guidance[]): Guidance[] {
  const names = new Set([...subject.names, ...rules.flatMap(({ id, path }) => [id ?? path, path])]);
  const cited = new Set([
    ...subject.related,
    ...rules.flatMap(({ relations }) => relations.map(({ target }) => target)),
  ]);
  const covers = ({ appliesTo }: Guidance): boolean => appliesTo.length > 0 && subject.touches(appliesTo);
  return decisions.filter((decision) => isAmong(decision, cited) || relatesTo(decision, names) || covers(decision));
}

/** The result goes into a task's log and prompts, which are committed. So it takes nothing from a file that git ignores. */
export async function findApplicableRules(project: Project, subject: Subject): Promise<ApplicableRules> {
  const { isIgnored } = readIgnores(project.folder, PLANE);
  // The extensions are read while git lists the documents.
  const readExtensions = async (): Promise<Extension[]> => loadExtensions(project, (path) => !isIgnored(path));
  const [documents, extensions] = await Promise.all([listDocuments(project), readExtensions()]);
  // Most rules and sensors are among those documents, so git is seldom asked again.
  const listed = new Set(documents);
  const accepts: Accepts = (path) => listed.has(path) || !isIgnored(path);

  const cited = new Set(subject.related);
  const allRules = guidanceReader(project.folder, extensions, accepts).below("rules");
  const rules = allRules.filter((rule) => isAmong(rule, cited) || ruleApplies(rule, subject));
  // A rule that holds everywhere says nothing of which decisions bear on this work.
  const particular = rules.filter((rule) => rule.appliesTo.length > 0 || rule.phase || isAmong(rule, cited));
  const decisions = selectDecisions(readDecisions(project, documents), subject, particular);
  const sensors = workTreeSensors(project.folder, extensions, accepts).filter(
    ({ id, matches }) => subject.sensors.includes(id) || (matches.length > 0 && subject.touches(matches)),
  );
  return { rules: byScope(rules), decisions, sensors };
}
