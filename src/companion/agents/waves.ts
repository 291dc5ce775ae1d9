// Orders queued tasks in waves. The tasks of one wave can be worked side by side once the earlier waves are done.

import { groupBy, unique } from "../../model/collections.js";
import type { Phase } from "../../model/log.js";
import type { Task } from "../../model/task.js";
import { listSome } from "../../model/wording.js";
import { readScope, type Scope } from "../../validate/scope.js";
import { findOverlap } from "../../validate/scope-overlap.js";

export interface Placed {
  readonly task: Task;
  /** What it waits for. */
  readonly why?: string;
}

interface Member extends Placed {
  readonly scope: Scope;
}

/** The task's dependencies that are not finished. */
const awaited = ({ contract }: Task, phaseOfId: (id: string) => Phase | undefined): string[] =>
  contract.dependsOn.filter((id) => !["done", "archive"].includes(phaseOfId(id) ?? ""));

/** The first wave can start now, beside the active tasks. `held` can never start as things stand. */
export function planWaves(
  queued: readonly Task[],
  active: readonly Task[],
  phaseOfId: (id: string) => Phase | undefined,
): { waves: Placed[][]; held: Placed[] } {
  const running = active.map((task): Member => ({ task, scope: readScope(task.contract) }));
  const waves: Member[][] = [];
  const waveOf = new Map(active.map(({ id }) => [id, 0]));
  const needsOf = (task: Task): string[] => unique(awaited(task, phaseOfId));
  const isInvalid = ({ diagnostics }: Task): boolean => diagnostics.some(({ code }) => code === "contract-invalid");
  const waitsFor = new Map(queued.map((task) => [task, needsOf(task).filter((id) => !waveOf.has(id))]));
  const dependents = groupBy(
    [...waitsFor].flatMap(([task, ids]) => ids.map((id) => ({ task, id }))),
    ({ id }) => id,
  );
  // Tasks of one scope fill the waves in turn, so the search goes on from where the last of them was put.
  const searched = new Map<string, number>();
  const ready = queued.filter((task) => waitsFor.get(task)?.length === 0);
  for (const task of ready) {
    if (isInvalid(task)) continue;
    const [needs, scope] = [needsOf(task), readScope(task.contract)];
    let why = needs.length > 0 ? `Needs ${listSome(needs, 3)}.` : undefined;
    const earliest = needs.reduce((most, id) => Math.max(most, (waveOf.get(id) ?? 0) + 1), 0);
    const { targets, forbidden, isolation } = task.contract;
    const key = JSON.stringify([earliest, targets, forbidden, isolation]);
    let wave = searched.get(key) ?? earliest;
    for (; ; wave++) {
      const rival = [...(wave === 0 ? running : []), ...(waves[wave] ?? [])].find((other) =>
        findOverlap(scope, other.scope),
      );
      if (!rival) break;
      why ??= `Its scope overlaps that of ${rival.task.id}.`;
    }
    searched.set(key, wave);
    while (waves.length <= wave) waves.push([]);
    waves[wave]?.push({
      task,
      scope,
      why: why ?? (wave > 0 ? "Its scope overlaps that of an earlier task." : undefined),
    });
    waveOf.set(task.id, wave);
    for (const { task: dependent } of dependents.get(task.id) ?? [])
      if (waitsFor.get(dependent)?.every((id) => waveOf.has(id))) ready.push(dependent);
  }
  const held = queued
    .filter(({ id }) => !waveOf.has(id))
    .map((task) => {
      const reasons = (waitsFor.get(task) ?? [])
        .filter((id) => !waveOf.has(id))
        .map(
          (id) =>
            `${id}, which ${phaseOfId(id) === "cancelled" ? "was cancelled" : phaseOfId(id) ? "cannot start" : "does not exist"}`,
        );
      return { task, why: isInvalid(task) ? "Its contract is not valid." : `Needs ${listSome(reasons, 3)}.` };
    });
  return { waves, held };
}
