// What else the merge would change, for every format of the report.

import { count } from "../../model/wording.js";
import type { Tone } from "../../render/badges.js";
import type { OtherTask, RestOfBranch } from "../dossier.js";
import { describeChanges } from "./change-facts.js";
import { filesView } from "./change-view.js";

export const HAPPENINGS: Readonly<Record<OtherTask["happened"], { words: string; tone: Tone }>> = {
  queued: { words: "Newly queued", tone: "plain" },
  edited: { words: "Records edited", tone: "warn" },
  removed: { words: "Removed from the queue", tone: "warn" },
  cancelled: { words: "Cancelled", tone: "warn" },
  active: { words: "Not finished", tone: "warn" },
  finished: { words: "Finished", tone: "plain" },
  archived: { words: "Archived", tone: "plain" },
};

export type RestFacts = ReturnType<typeof restFacts>;

export function restFacts({ tasks, groups, bookkeeping }: RestOfBranch) {
  const described = groups.map(({ title, changes }) => ({ title, files: describeChanges(changes, []) }));
  return { tasks, groups: described, bookkeeping };
}

/** For the first screen, such as "2 other changed files". */
export function restPointers({ tasks, groups }: RestOfBranch): string[] {
  const files = groups.flatMap(({ changes }) => changes).filter(({ renamedTo }) => !renamedTo).length;
  const cancelled = tasks.filter(({ happened }) => happened === "cancelled").length;
  return [
    ...(cancelled > 0 ? [count(cancelled, "cancelled task")] : []),
    ...(files > 0 ? [count(files, "other changed file")] : []),
  ];
}

export function restView(rest: RestOfBranch) {
  const { tasks, groups, bookkeeping } = restFacts(rest);
  return {
    tasks: tasks.map((task) => ({ ...task, ...HAPPENINGS[task.happened] })),
    groups: groups.map(({ title, files }) => ({ title, ...filesView(files) })),
    bookkeeping,
  };
}
