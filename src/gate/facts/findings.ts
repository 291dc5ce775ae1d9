// What the gate would refuse in an unfinished task and only git can tell. `docs lint` reports it; a build does not ask.

import { type Diagnostic, diagnostic, FILE_START } from "../../model/diagnostic.js";
import { declaringFile } from "../../model/entries.js";
import { Failure } from "../../model/failure.js";
import { lastEvent } from "../../model/log.js";
import type { ReadListed } from "../../model/source.js";
import type { Task } from "../../model/task.js";
import { isFinished, TASKS_FOLDER } from "../../model/task-folder.js";
import type { Project } from "../../project/project.js";
import { askGit } from "../../repo/git.js";
import { tidyPattern } from "../../validate/path-patterns.js";
import { readScope, type ScopeEntry } from "../../validate/scope.js";
import { checkEntries, locateInContract } from "../../validate/scope-checks.js";
import { unknownSensor } from "../checks/sensors.js";
import { describeUnstored } from "../checks/stored.js";
import { gatherBranch } from "./branch-facts.js";
import { findUnstoredRecords } from "./unstored-records.js";
import { type Workspace, withWorkspace } from "./workspace.js";

async function unstoredRecords(root: string): Promise<Diagnostic[]> {
  const records = await findUnstoredRecords(root, [`${TASKS_FOLDER}/queue`, `${TASKS_FOLDER}/active`]);
  return records.map((record) => {
    const { message, fix } = describeUnstored([record]);
    return diagnostic(record.by ? "record-filtered" : "record-ignored", record.path, FILE_START, message, fix);
  });
}

/** A lint also runs where there is no target to ask, as in a shallow clone. */
function noneIfRefused(error: unknown): Diagnostic[] {
  if (error instanceof Failure) return [];
  throw error;
}

async function sensorMissingOnTarget(workspace: Workspace, task: Task, read: ReadListed): Promise<Diagnostic[]> {
  const focus = { task, pins: lastEvent(task.log, "started")?.pins ?? {}, compared: false };
  const unknown = unknownSensor(task.contract, await gatherBranch(workspace, [], focus));
  if (!unknown) return [];
  const position = locateInContract(read, task, "sensors", task.contract.sensors.indexOf(unknown.id));
  return [diagnostic("sensor-unknown", declaringFile(task), position, unknown.message, unknown.fix)];
}

async function sensorsMissingOnTarget(
  project: Project,
  tasks: readonly Task[],
  read: ReadListed,
): Promise<Diagnostic[]> {
  if (tasks.length === 0) return [];
  async function checkEach(workspace: Workspace): Promise<Diagnostic[]> {
    const found = await Promise.all(
      tasks.map((task) => sensorMissingOnTarget(workspace, task, read).catch(noneIfRefused)),
    );
    return found.flat();
  }
  return withWorkspace(project, undefined, checkEach).catch(noneIfRefused);
}

/** How many folders a pattern climbs before it names anything. */
const climbOf = (pattern: string): number =>
  tidyPattern(pattern)
    .split("/")
    .filter((name) => name === "..").length;

/** A plane in a subfolder may name files beside it, but none above the repository. */
async function entriesAboveRepository(root: string, tasks: readonly Task[], read: ReadListed): Promise<Diagnostic[]> {
  const climbs = ({ state, contract }: Task): boolean =>
    !isFinished(state) && [...contract.targets, ...contract.forbidden].some(climbOf);
  const climbing = tasks.filter(climbs);
  if (climbing.length === 0) return [];
  const depth = climbOf((await askGit(root, ["rev-parse", "--show-cdup"])) ?? "");
  const isAbove = ({ patterns }: ScopeEntry): boolean =>
    patterns.length > 0 && patterns.every((pattern) => climbOf(pattern) > depth);
  return climbing.flatMap((task) => checkEntries({ task, scope: readScope(task.contract) }, read, isAbove));
}

/** `known` are the findings so far. A queued task may name a sensor that arrives with it, and is refused at its start. */
export async function gateFindings(
  project: Project,
  tasks: readonly Task[],
  known: readonly Diagnostic[],
  read: ReadListed,
): Promise<Diagnostic[]> {
  const reported = new Set(known.filter(({ code }) => code === "sensor-unknown").map(({ file }) => file));
  const naming = tasks.filter(
    (task) => task.state === "active" && task.contract.sensors.length > 0 && !reported.has(declaringFile(task)),
  );
  const found = await Promise.all([
    unstoredRecords(project.folder),
    entriesAboveRepository(project.folder, tasks, read),
    sensorsMissingOnTarget(project, naming, read),
  ]);
  return found.flat();
}
