// `ai takeover`: where the work stands, from the disk alone.

import { judgeUnmerged } from "../../gate/ask.js";
import { LESSONS_FILE } from "../../gate/bookkeeping.js";
import { groupBy } from "../../model/collections.js";
import { Failure } from "../../model/failure.js";
import { closingOf, eventsOf } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import { childPath, type RepoPath } from "../../model/paths.js";
import type { Stage } from "../../model/stage.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, isFinished, LOG_FILE } from "../../model/task-folder.js";
import { readTask } from "../../project/task-sources.js";
import { statSource } from "../../repo/files.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { tasksElsewhere } from "../access.js";
import { isLockHeld } from "../disk/lock.js";
import { now } from "../environment.js";
import type { Plane } from "../open.js";
import { type BoardRow, readBoard } from "./board.js";
import { AGENTS_LOCK } from "./run.js";

const IDLE_DAYS = 3;
const MOST = 10;
const ORIENTATION = ["AGENTS.md", ".ai/memory/decisions.md", ".ai/memory/gotchas.md", LESSONS_FILE];
/** In the order of urgency: what is nearest to its end comes first. */
const COMMANDS: Partial<Record<Stage, string>> = {
  finishing: "ai merge",
  unchecked: "ai merge",
  closeout: "ai closeout",
  review: "ai review",
  revising: "ai dispatch",
  working: "ai dispatch",
  ready: "ai dispatch",
  approval: "ai approve",
  blocked: "ai merge",
  waiting: "ai task show",
};

function staleness({ log: { events } }: Task, isRunning: boolean): string | undefined {
  const [last, turn] = [
    events.at(-1),
    events.findLast(({ type }) => ["dispatched", "returned", "paused"].includes(type)),
  ];
  if (turn?.type === "dispatched" && turn.lane === "exec" && !isRunning)
    return `The ${turn.role} (${turn.tool}) was started at ${turn.at} and never returned.`;
  if (last?.type === "paused") return `A run stopped at ${last.at}. ${last.detail}`;
  const days = Math.floor((Date.parse(now()) - Date.parse(last?.at ?? "")) / 86_400_000);
  return days >= IDLE_DAYS && events.some(({ type }) => type === "started")
    ? `Nothing has been logged for ${days} days.`
    : undefined;
}

function setbacks({ log }: Task): number {
  const revisions = eventsOf(log, "receipt").filter(({ role, status }) => role === "qa" && status !== "accept");
  const retries = eventsOf(log, "dispatched").filter(({ retry }) => retry);
  return revisions.length + retries.length + eventsOf(log, "retried").length + eventsOf(log, "reopened").length;
}

const highest = (counts: readonly (readonly [string, number])[]): { name: string; count: number }[] =>
  counts
    .filter(([, count]) => count > 1)
    .sort(([leftName, left], [rightName, right]) => right - left || compareText(leftName, rightName))
    .slice(0, MOST)
    .map(([name, count]) => ({ name, count }));

/**
 * The active tasks, and the finished ones on this branch that fail the gate again. The records cannot show an edit that
 * came after them, so the gate is asked. Where it cannot run, they must do.
 */
async function workUnderWay(plane: Plane, recorded: readonly BoardRow[]): Promise<BoardRow[]> {
  try {
    const judged = await judgeUnmerged(plane, plane.base);
    const rows = new Map(recorded.map((row) => [row.path, row]));
    for (const { task, verdict } of judged) {
      const { id, title, path, contract } = task;
      const { stage, why, risk } = verdict;
      const failsAgain = isFinished(task.state) && !verdict.ready;
      if (rows.has(path) || failsAgain)
        rows.set(path, { id, title, path, risk, feature: contract.feature, stage, why });
    }
    return [...rows.values()];
  } catch (error) {
    if (error instanceof Failure) return [...recorded];
    throw error;
  }
}

export async function takeOver(plane: Plane) {
  const root = plane.folder;
  const { tasks: open, active: recorded, waves, held } = readBoard(plane);
  const active = await workUnderWay(plane, recorded);
  const finished = listTaskFolders(root)
    .filter(({ state }) => state === "done" || state === "archive")
    .map((folder) =>
      readTask(root, folder, (name) => name === LOG_FILE || (name === CONTRACT_FILE && folder.state === "done")),
    );
  const all = [...open, ...finished];
  const isRunning = isLockHeld(root, AGENTS_LOCK);
  const stale = open.flatMap((task) => {
    const why = staleness(task, isRunning);
    return why ? { id: task.id, why } : [];
  });
  const [firstWave = [], ...later] = waves;
  const ready = firstWave.filter(({ stage }) => stage !== "blocked");
  const blocked = firstWave.filter(({ stage }) => stage === "blocked");
  const urgency = ({ stage }: BoardRow): number => Object.keys(COMMANDS).indexOf(stage);
  const [first] = [...active, ...firstWave].sort((left, right) => urgency(left) - urgency(right));
  const wasRun = open
    .find(({ id }) => id === first?.id)
    ?.log.events.some((event) => event.type === "dispatched" && event.lane === "exec");
  const byRun = wasRun && first && first.stage !== "approval" && first.stage !== "blocked";
  const unfinished = new Set(
    [...open.map(({ contract }) => contract.feature), ...active.map(({ id, feature }) => feature ?? id)].map((name) =>
      name?.toLowerCase(),
    ),
  );
  const done = finished.filter(({ state }) => state === "done");
  const batches = [...groupBy(done, ({ id, contract }) => contract.feature?.toLowerCase() ?? id)]
    .filter(([name]) => !unfinished.has(name.toLowerCase()))
    .map(([name, members]) => ({ name, count: members.length }));
  const changed = finished.flatMap(({ log }) => closingOf(log)?.files.map(({ path }) => path) ?? []);
  const own = first
    ? [CONTRACT_FILE, "brief.md", "receipt.qa.yaml"].map((name) => childPath(first.path as RepoPath, name))
    : [];
  const here = new Set([...active, ...finished].map(({ id }) => id));
  return {
    isRunning,
    active,
    elsewhere: (await tasksElsewhere(plane)).flatMap(({ root: checkout, folder: { id, state } }) =>
      state === "active" && !here.has(id) ? { id, checkout } : [],
    ),
    ready,
    waiting: [...blocked, ...later.flat(), ...held],
    stale,
    hotSpots: highest(all.map((task) => [task.id, setbacks(task)])),
    muchChanged: highest([...groupBy(changed, String)].map(([path, times]) => [path, times.length])),
    batches,
    read: [...ORIENTATION, ...own].filter((path) => statSource(root, path as RepoPath)),
    next: first
      ? `${byRun ? "ai run" : COMMANDS[first.stage]} ${first.id}`
      : held.length > 0
        ? "docs lint"
        : "ai feature new BRIEF",
  };
}
