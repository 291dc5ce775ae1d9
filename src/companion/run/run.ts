// Runs commands on the work tree, and finds which tree that was and what they did to it.

import type { BranchFacts } from "../../gate/case/facts.js";
import { treeId } from "../../gate/case/identity.js";
import { readCode } from "../../gate/facts/code.js";
import { withWorkspace } from "../../gate/facts/workspace.js";
import type { CommandRun, Run } from "../../model/events.js";
import { LIMITS } from "../../model/limits.js";
import type { FiredSensor } from "../../model/policy.js";
import { skipReason } from "../../model/skipped-commands.js";
import { withLock } from "../disk/lock.js";
import { describeMachine } from "../environment.js";
import type { Plane } from "../open.js";
import { withChangedFiles } from "./changed-files.js";
import { type ProcessOptions, type Runnable, runProcess, showCommand } from "./process.js";

export interface RunObserver {
  readonly onWait: () => void;
  readonly onStart: (command: string) => void;
  readonly onOutput: ProcessOptions["onOutput"];
}

/** Set for the commands of a run, so that one of them can call `ai exec` without waiting for its own parent. */
const WITHIN_RUN = "CASEFILE_RUN";

/** One run at a time in a checkout: two would disturb each other's results. */
export function withRunLock<Value>(plane: Plane, { onWait }: RunObserver, work: () => Promise<Value>): Promise<Value> {
  return process.env[WITHIN_RUN] === plane.folder
    ? work()
    : withLock(plane.folder, "run", { patienceSeconds: 24 * 3600, onWait }, work);
}

/** `madeEarlier` are untracked files that earlier runs made: rewriting one is not an edit of the code. */
export async function runCommands(
  plane: Plane,
  branch: BranchFacts,
  runnables: readonly Runnable[],
  madeEarlier: Run["created"],
  observer: RunObserver,
  sensors: readonly FiredSensor[] = [],
): Promise<Run> {
  const root = plane.folder;
  const commands: CommandRun[] = [];
  for (const runnable of runnables) {
    const skipped = typeof runnable === "string" ? skipReason(runnable) : undefined;
    if (!skipped) observer.onStart(showCommand(runnable));
    const options = { root, timeoutSeconds: branch.policy.timeoutSeconds, onOutput: observer.onOutput };
    const own = sensors.filter(({ command }) => command === runnable);
    commands.push(
      skipped
        ? { command: showCommand(runnable), exit: null, milliseconds: 0, tail: "", skipped }
        : await withChangedFiles(root, own, (env) =>
            runProcess(runnable, { ...options, env: { ...env, [WITHIN_RUN]: root } }),
          ),
    );
  }

  const before = branch.tree;
  const { tree: after, untracked } = await withWorkspace(plane, plane.base, readCode);
  const earlier = new Map(madeEarlier.map(({ path, version }) => [path, version]));
  const isOutput = (path: string, version: string | undefined): boolean =>
    version === undefined || earlier.get(path) === version;
  const created = [...untracked]
    .filter((path) => isOutput(path, before.get(path)))
    .slice(0, LIMITS.runCreatedFiles)
    .map((path) => ({ path, version: after.get(path) ?? "" }));
  const outputs = new Set<string>(created.map(({ path }) => path));
  const code = new Map(
    [...before].filter(([path, version]) => !outputs.has(path) && (after.has(path) || earlier.get(path) !== version)),
  );
  const edited = [...code]
    .flatMap(([path, version]) => (after.get(path) === version ? [] : path))
    .slice(0, LIMITS.runCreatedFiles);
  return { tree: treeId(code), head: branch.head, commands, environment: describeMachine(), edited, created };
}
