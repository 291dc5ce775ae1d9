// Chooses the tasks that one picture shows.
import { unique } from "../../model/plain-data.js";
import { count } from "../../model/wording.js";
import { adjacency } from "../adjacency.js";
import type { TaskGraph, TaskNode } from "./types.js";

interface TaskChoice {
  readonly hiddenStates: ReadonlySet<string>;
  readonly feature?: string;
  /** An index into the graph. Only what is connected to it is shown. */
  readonly focus?: number;
  readonly limit: number;
}

export const TASK_STATES_BY_INTEREST = ["active", "queue", "done", "archive", "cancelled"] as const;

/** Past the limit, it keeps what lies nearest to the focus, or else to the work under way. */
export function selectTasks(graph: TaskGraph, { hiddenStates, feature, focus, limit }: TaskChoice) {
  const passes = (at: number): boolean => {
    const task = graph[at] as TaskNode;
    if (at === focus) return true;
    if (hiddenStates.has(task.state)) return false;
    return !feature || task.feature === feature;
  };
  const edges = graph.flatMap(({ needs }, from) => needs.map((to) => ({ from, to })));
  const neighbours = adjacency({ nodes: graph, edges });
  const starts =
    focus === undefined
      ? TASK_STATES_BY_INTEREST.flatMap((state) => [...graph.keys()].filter((at) => graph[at]?.state === state))
      : [focus];
  const reached = new Set<number>();
  for (const start of starts.filter(passes)) {
    if (reached.has(start)) continue;
    reached.add(start);
    const queue = [start];
    for (const at of queue) {
      for (const next of neighbours[at] ?? []) {
        if (reached.has(next) || !passes(next)) continue;
        reached.add(next);
        queue.push(next);
      }
    }
  }
  return { members: [...reached].slice(0, limit), total: reached.size };
}

/** Such as "60 of 240 tasks", or "12 tasks" where all are shown. */
export function describeSelection(shown: number, total: number): string {
  const all = count(total, "task");
  return shown < total ? `${shown} of ${all}` : all;
}

/** The members, in groups that no dependency joins. */
export function connectedGroups(graph: TaskGraph, members: readonly number[]): number[][] {
  const groupOf = new Map(members.map((at) => [at, [at]]));
  for (const at of members) {
    for (const needed of graph[at]?.needs ?? []) {
      const own = groupOf.get(at);
      const other = groupOf.get(needed);
      if (!own || !other || own === other) continue;
      const larger = own.length < other.length ? other : own;
      const smaller = larger === own ? other : own;
      for (const moved of smaller) {
        groupOf.set(moved, larger);
        larger.push(moved);
      }
    }
  }
  return unique(groupOf.values());
}
