// Orders queued tasks in waves. The tasks of one wave can be worked side by side once the earlier waves are done.

import type { Phase } from "../../model/log.js";
import { groupBy, unique } from "../../model/plain-data.js";
import type { Task } from "../../model/task.js";
import { listSome } from "../../model/wording.js";
import { readScope, type Scope } from "../../validate/scope.js";
import { type ScopeIndex, scopeIndex } from "./scope-index.js";

export interface Placed {
  readonly task: Task;
  /** What it waits for. */
  readonly why?: string;
}

type PhaseOfId = (id: string) => Phase | undefined;

interface Member extends Placed {
  readonly scope: Scope;
}

const MOST_NAMED = 3;

const isInvalid = ({ diagnostics }: Task): boolean => diagnostics.some(({ code }) => code === "contract-invalid");

function unfinishedDependencies({ contract }: Task, phaseOfId: PhaseOfId): string[] {
  return unique(contract.dependsOn).filter((id) => {
    const phase = phaseOfId(id);
    return phase !== "done" && phase !== "archive";
  });
}

/** Collects the waves. The active tasks count as part of the first, but are not listed in it. */
function waveBuilder(active: readonly Task[]) {
  const running = scopeIndex<Member>();
  for (const task of active) running.add({ task, scope: readScope(task.contract) });
  const waves: ScopeIndex<Member>[] = [];
  const waveOf = new Map(active.map(({ id }) => [id, 0]));
  // Tasks of one scope fill the waves in turn, so the search goes on from where the last of them was put.
  const searchedUpTo = new Map<string, number>();

  function rivalIn(wave: number, scope: Scope): Member | undefined {
    const activeRival = wave === 0 ? running.firstOverlap(scope) : undefined;
    return activeRival ?? waves[wave]?.firstOverlap(scope);
  }

  /** Puts a task in the first wave that follows all that it `needs`, and in which no task shares its scope. */
  function place(task: Task, needs: readonly string[]): void {
    const scope = readScope(task.contract);
    const earliest = needs.reduce((most, id) => Math.max(most, (waveOf.get(id) ?? 0) + 1), 0);
    const { targets, forbidden, isolation } = task.contract;
    const search = JSON.stringify([earliest, targets, forbidden, isolation]);
    let why = needs.length > 0 ? `Needs ${listSome(needs, MOST_NAMED)}.` : undefined;
    let wave = searchedUpTo.get(search) ?? earliest;
    let rival = rivalIn(wave, scope);
    while (rival) {
      why ??= `Its scope overlaps that of ${rival.task.id}.`;
      wave++;
      rival = rivalIn(wave, scope);
    }
    if (wave > 0) why ??= "Its scope overlaps that of an earlier task.";

    searchedUpTo.set(search, wave);
    while (waves.length <= wave) waves.push(scopeIndex());
    waves[wave]?.add({ task, scope, why });
    waveOf.set(task.id, wave);
  }

  return { waves, place, isPlaced: (id: string): boolean => waveOf.has(id) };
}

function describeObstacle(id: string, phase: Phase | undefined): string {
  if (phase === undefined) return `${id}, which does not exist`;
  return phase === "cancelled" ? `${id}, which was cancelled` : `${id}, which cannot start`;
}

/** The first wave can start now, beside the active tasks. `held` can never start as things stand. */
export function planWaves(
  queued: readonly Task[],
  active: readonly Task[],
  phaseOfId: PhaseOfId,
): { waves: Placed[][]; held: Placed[] } {
  const { waves, place, isPlaced } = waveBuilder(active);
  const needs = new Map(queued.map((task) => [task, unfinishedDependencies(task, phaseOfId)]));
  const needsOf = (task: Task): string[] => needs.get(task) ?? [];
  const canBePlaced = (task: Task): boolean => needsOf(task).every(isPlaced);
  const unplacedNeeds = (task: Task): string[] => needsOf(task).filter((id) => !isPlaced(id));
  const waits = queued.flatMap((task) => unplacedNeeds(task).map((id) => ({ task, id })));
  const waitsOn = groupBy(waits, ({ id }) => id);

  // The loop also visits the tasks that it adds.
  const ready = queued.filter(canBePlaced);
  for (const task of ready) {
    if (isInvalid(task)) continue;
    place(task, needsOf(task));
    for (const wait of waitsOn.get(task.id) ?? []) if (canBePlaced(wait.task)) ready.push(wait.task);
  }

  function whyHeld(task: Task): string {
    if (isInvalid(task)) return "Its contract is not valid.";
    const obstacles = unplacedNeeds(task).map((id) => describeObstacle(id, phaseOfId(id)));
    return `Needs ${listSome(obstacles, MOST_NAMED)}.`;
  }
  const held = queued.filter(({ id }) => !isPlaced(id)).map((task) => ({ task, why: whyHeld(task) }));
  return { waves: waves.map(({ items }) => [...items]), held };
}
