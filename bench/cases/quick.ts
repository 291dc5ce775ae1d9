// The commands that people and agents wait for, beside the released commit: right after an install, and later.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { LOCAL_FOLDER } from "../../src/model/paths.js";
import type { Case } from "../case.js";
import { ai, CHECKOUT, type Command, docs, launcher } from "../commands.js";
import { remove } from "../files.js";
import { install } from "../install.js";
import { STARTED_TASK } from "../started-task.js";
import { lastFinishedTask, makeRepository, type Workspace } from "../workspace.js";

const exportOf = (name: string, taskOf: (space: Workspace) => string): Case => ({
  name,
  covers: "docs export",
  prepare: ({ report }) => remove(report),
  commands: (space) => [docs(space, "export", taskOf(space), "--out", space.report)],
  output: ({ report }) => report,
});

export const EXPORT_STARTED = exportOf("export-started", () => STARTED_TASK);

/** The task has no review, so the gate refuses it once it has made every check. */
export const MERGE: Case = {
  name: "merge",
  covers: "ai merge",
  commands: (space) => [ai(space, "merge", STARTED_TASK)],
  exitCodes: [1],
};

export const EDIT_EVENT = JSON.stringify({ tool_name: "Edit", tool_input: { file_path: "src/changed/0.ts" } });

/** With no `-C`, as agent tools start it. Only then does it load the small bundle. */
const hook = ({ program }: Workspace): Command[] => [[process.execPath, launcher("ai", program), "hook", "before"]];

export const QUICK_COMMANDS: readonly Case[] = [
  exportOf("export", lastFinishedTask),
  EXPORT_STARTED,
  MERGE,
  { name: "tasks", covers: "ai tasks", commands: (space) => [ai(space, "tasks")] },
  { name: "context", covers: "ai context", commands: (space) => [ai(space, "context", STARTED_TASK)] },
  { name: "hook", covers: "ai hook before", commands: hook, input: EDIT_EVENT },
];

interface Side {
  readonly name: string;
  /** Gives the folder of its package. */
  readonly source: () => string;
}

/** The two programs write logs of different versions, so each sets up a repository of its own. */
function placeOf({ name, source }: Side, space: Workspace): Workspace {
  const place = { root: join(space.projects, name, "repo"), program: join(space.projects, name, "package") };
  if (!existsSync(place.root)) {
    install(source(), place.program);
    makeRepository(place, space.input);
  }
  return { ...space, ...place };
}

const laterRun = (quick: Case, side: Side): Case => ({
  ...quick,
  within: (space) => placeOf(side, space),
  prepare(space, run) {
    // A first run may have removed the repository's caches.
    for (const command of quick.commands?.(space) ?? []) run(command);
    quick.prepare?.(space, run);
  },
});

function firstRun(quick: Case, side: Side): Case {
  const freshCopy = ({ projects }: Workspace): string => join(projects, side.name, "just-installed");
  return {
    ...quick,
    name: `${quick.name}-first-run`,
    within: (space) => ({ ...placeOf(side, space), program: freshCopy(space) }),
    prepare(space, run) {
      install(side.source(), freshCopy(space));
      remove(join(space.root, LOCAL_FOLDER));
      quick.prepare?.(space, run);
    },
  };
}

export function quickCases(findReleased: () => string): Case[] {
  function pair(quick: Case, timing: typeof laterRun): Case[] {
    const ours = timing(quick, { name: "ours", source: () => CHECKOUT });
    const baseline = `released-${ours.name}`;
    const theirs = timing(quick, { name: "released", source: findReleased });
    return [
      { ...theirs, name: baseline },
      { ...ours, baseline },
    ];
  }
  return QUICK_COMMANDS.flatMap((quick) => [...pair(quick, firstRun), ...pair(quick, laterRun)]);
}
