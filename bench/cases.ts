// What is timed, against which baseline, and the ratio to meet. Add a row to add a benchmark.

import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../src/repo/package-files.js";
import { ai, type Command, docs } from "./commands.js";
import { firstSearch, graphDrag, pageLoad, serveReload, type Timing } from "./live.js";
import type { Size } from "./make-plane.js";
import { HUGO, pagefind } from "./peer.js";
import { proofCases } from "./proof/cases.js";
import type { Runner } from "./proof/sources.js";
import { STARTED_TASK } from "./started-task.js";
import type { Workspace } from "./workspace.js";

export interface Case {
  readonly name: string;
  /** Runs before every sample and is not timed. `run` executes a command. */
  readonly prepare?: (space: Workspace, run: (command: Command) => void) => void;
  /** Timed as one, in order. An empty list means that the case does not apply to this input. */
  readonly commands?: (space: Workspace) => readonly Command[];
  /** In place of commands, for a generated plane. */
  readonly time?: (space: Workspace) => Promise<Timing>;
  /** The exit codes that count as success; by default only 0. */
  readonly exitCodes?: readonly number[];
  /** Runs after every sample and is not timed. It throws if the work was not done. */
  readonly check?: (space: Workspace) => void;
  readonly output?: (space: Workspace) => string;
  readonly baseline?: "node" | "hugo" | "hugo+pagefind" | Runner;
  /** The highest acceptable ratio to the baseline, or with none the most milliseconds, for the inputs that have one. */
  readonly target?: Partial<Record<Size | "any", number>>;
}

const remove = (...paths: string[]) => {
  for (const path of paths) rmSync(path, { recursive: true, force: true });
};
const hugo = ({ peer }: Workspace): Command => [HUGO, "--source", peer, "--logLevel", "error"];
const peerSite = ({ peer }: Workspace) => join(peer, "public");
const build = { commands: (space: Workspace) => [docs(space, "build")], output: ({ site }: Workspace) => site };

function warm(space: Workspace, run: (command: Command) => void): void {
  if (!existsSync(space.site) || !existsSync(space.cache)) run(docs(space, "build"));
}

const companion = (args: readonly string[], target?: Case["target"]): Case => ({
  name: args[0] ?? "",
  commands: (space) => (space.started ? [ai(space, ...args)] : []),
  exitCodes: [0, 1],
  baseline: "node",
  target,
});

const query = (args: readonly string[]): Case => ({
  name: args[0] ?? "",
  prepare: warm,
  commands: (space) => [docs(space, ...args)],
  baseline: "node",
});

/** The whole life of a task, which is then thrown away. */
function taskLoop(space: Workspace): Command[] {
  if (!space.started) return [];
  return [
    ai(space, "task", "new", "Loop", "--id", "loop", "--read-only", "--risk", "low"),
    ai(space, "dispatch", "loop", "--tool", "codex"),
    ai(space, "verify", "loop"),
    ai(space, "submit", "loop", "--tool", "codex", "--summary", "Done"),
    ai(space, "qa", "loop", "--tool", "claude", "--decision", "accept", "--summary", "Good"),
    ai(space, "closeout", "loop"),
    ai(space, "task", "done", "loop"),
    ["git", "clean", "-fdq", ".ai/tasks/done/loop"],
  ];
}

function renderWithLibrary({ root }: Workspace): Command[] {
  const script = "(await (await import(process.argv[1])).loadRepository(process.argv[2])).renderSite()";
  const library = pathToFileURL(packagePath("dist/index.js")).href;
  return [[process.execPath, "--input-type=module", "-e", script, library, root]];
}

export const BASELINES: readonly Case[] = [
  { name: "node", commands: () => [[process.execPath, "-e", "0"]] },
  { name: "hugo", prepare: (space) => remove(peerSite(space)), commands: (space) => [hugo(space)], output: peerSite },
  {
    name: "hugo+pagefind",
    prepare: (space) => remove(peerSite(space)),
    commands: (space) => [hugo(space), [pagefind(), "--site", peerSite(space), "--silent"]],
    output: peerSite,
  },
];

export const CASES: readonly Case[] = [
  {
    name: "build-cold",
    prepare: ({ site, cache }) => remove(site, cache),
    ...build,
    baseline: "hugo+pagefind",
    target: { mature: 1, large: 0.5 },
  },
  { name: "build-unchanged", prepare: warm, ...build, baseline: "hugo+pagefind", target: { mature: 0.25 } },
  {
    name: "build-edit",
    prepare(space, run) {
      warm(space, run);
      appendFileSync(space.edited, `\nEdited at ${Date.now()}.\n`);
    },
    ...build,
    baseline: "hugo+pagefind",
    target: { mature: 0.4 },
  },
  {
    name: "lint",
    commands: (space) => [docs(space, "lint", "--no-cache")],
    exitCodes: [0, 1],
    baseline: "hugo",
    target: { mature: 1 },
  },
  {
    name: "export",
    prepare: ({ report }) => remove(report),
    commands: (space) => (space.task ? [docs(space, "export", space.task, "--out", space.report)] : []),
    output: ({ report }) => report,
    baseline: "node",
    target: { any: 3 },
  },
  {
    name: "export-started",
    prepare: ({ report }) => remove(report),
    commands: (space) => (space.started ? [docs(space, "export", space.started, "--out", space.report)] : []),
    output: ({ report }) => report,
    baseline: "node",
    target: { any: 4 },
  },
  companion(["merge", STARTED_TASK], { any: 4 }),
  companion(["tasks"], { mature: 3 }),
  companion(["context", STARTED_TASK], { mature: 3 }),
  companion(["next"]),
  companion(["takeover"]),
  companion(["log"]),
  companion(["doctor"]),
  companion(["config"]),
  companion(["audit", "verify"]),
  companion(["sync", "--plan"]),
  companion(["usage", "--here"]),
  companion(["task", STARTED_TASK]),
  companion(["verify", "--plan", STARTED_TASK]),
  companion(["review", "--tool", "claude", STARTED_TASK]),
  query(["search", "the"]),
  query(["stats"]),
  query(["graph", "--stdout"]),
  {
    name: "task-loop",
    prepare: (_, run) => run(["git", "checkout", "--", ".", ":!.ai/tasks"]),
    commands: taskLoop,
    baseline: "node",
  },
  { name: "library", commands: renderWithLibrary, baseline: "hugo+pagefind" },
  { name: "serve-reload", prepare: warm, time: serveReload, target: { mature: 300, large: 1000 } },
  { name: "page-load", prepare: warm, time: pageLoad },
  { name: "first-search", prepare: warm, time: firstSearch, target: { large: 300 } },
  { name: "graph-drag", prepare: warm, time: graphDrag },
  ...proofCases("vitest"),
  ...proofCases("node-test"),
];
