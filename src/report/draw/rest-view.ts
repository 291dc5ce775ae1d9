// What else the merge would change, for every format of the report.

import { count } from "../../model/wording.js";
import { badge, type Tone } from "../../render/badges.js";
import type { Pointer, RestView } from "../../render/views/report.js";
import type { OtherTask, RestOfBranch } from "../dossier.js";
import { describeChanges } from "./change-facts.js";
import { bookkeepingView, fileViews } from "./change-view.js";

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
export function restPointers({ tasks, groups }: RestOfBranch): Pointer[] {
  const files = groups.flatMap(({ changes }) => changes).filter(({ renamedTo }) => !renamedTo).length;
  const cancelled = tasks.filter(({ happened }) => happened === "cancelled").length;
  const pointers: Pointer[] = [];
  if (cancelled > 0) pointers.push({ text: count(cancelled, "cancelled task"), anchor: "rest" });
  if (files > 0) pointers.push({ text: count(files, "other changed file"), anchor: "rest" });
  return pointers;
}

function otherTaskView({ id, title, happened, notes }: OtherTask): RestView["tasks"][number] {
  const { tone, words } = HAPPENINGS[happened];
  return { id, title, badge: badge(happened, tone, words), notes };
}

export function restView(rest: RestOfBranch): RestView {
  const { tasks, groups, bookkeeping } = restFacts(rest);
  return {
    tasks: tasks.map(otherTaskView),
    groups: groups.map(({ title, files }) => ({ title, files: fileViews(files) })),
    bookkeeping: bookkeepingView(bookkeeping),
  };
}
