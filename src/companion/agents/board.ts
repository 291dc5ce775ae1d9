// The unfinished work: what is active, what can start, and what waits.

import { recordedStage } from "../../gate/recorded-stage.js";
import { type Phase, phaseOf } from "../../model/log.js";
import { sortNaturally } from "../../model/order.js";
import { remember } from "../../model/plain-data.js";
import type { Stage } from "../../model/stage.js";
import type { Task } from "../../model/task.js";
import { isFinished, LOG_FILE } from "../../model/task-folder.js";
import type { Project } from "../../project/project.js";
import { readTask } from "../../project/task-sources.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { type Placed, planWaves } from "./waves.js";

export interface BoardRow {
  readonly id: string;
  readonly title: string;
  readonly path: string;
  readonly risk?: string;
  readonly feature?: string;
  readonly stage: Stage;
  readonly why?: string;
}

export interface Board {
  readonly tasks: readonly Task[];
  readonly active: readonly BoardRow[];
  readonly waves: readonly (readonly BoardRow[])[];
  readonly held: readonly BoardRow[];
}

/** Tasks that `wanted` leaves out are not planned, but the active ones still hold their scopes. */
export function readBoard({ folder: root, config }: Project, wanted: (task: Task) => boolean = () => true): Board {
  const folders = sortNaturally(listTaskFolders(root), ({ id }) => id);
  const byId = new Map(folders.map((folder) => [folder.id, folder]));
  const phaseOfId = remember((id): Phase | undefined => {
    const folder = byId.get(id);
    return folder?.state === "archive" ? phaseOf(readTask(root, folder, (name) => name === LOG_FILE)) : folder?.state;
  });
  const tasks = folders.filter(({ state }) => !isFinished(state)).map((folder) => readTask(root, folder));
  const active = tasks.filter(({ state }) => state === "active");
  const queued = tasks.filter((task) => task.state === "queue" && wanted(task));
  const { waves, held } = planWaves(queued, active, phaseOfId);

  function row({ task, why }: Placed): BoardRow {
    const { id, title, path, contract } = task;
    const recorded = recordedStage(task, { policy: config.policy, phaseOfId });
    // A task's own records do not show that it must wait for one whose scope it shares. The waves do.
    const waitsInWaves = why && (recorded.stage === "ready" || recorded.stage === "waiting");
    const stage = waitsInWaves ? { stage: "waiting" as const, why } : recorded;
    return { id, title, path, risk: contract.risk, feature: contract.feature, ...stage };
  }
  return {
    tasks,
    active: active.filter(wanted).map((task) => row({ task })),
    waves: waves.map((wave) => wave.map(row)),
    held: held.map(row),
  };
}
