// The commands that plan work, hand it to agents and count what it cost, and the handler of each.
import { type CommandTable, type FlagTable, type Invocation, withHandlers } from "../../command.js";
import { ASSIGNMENT, BASE } from "../flags.js";

const PLANNING = {
  "--purpose <text>": { help: "what is wanted; by default, the feature's brief" },
  ...ASSIGNMENT,
} as const satisfies FlagTable;

const HANDOFF = {
  "--tool <name>": { help: "use this tool this once, in place of the contract's or the default one" },
  "--auto": { help: "start the tool, if the project allows that" },
  "--print": { help: "print the prompt" },
  ...BASE,
} as const satisfies FlagTable;

const TABLE = {
  "feature new": {
    args: ["<brief>"],
    summary: "Queue a task that researches a feature, and one that plans it",
    flags: { "--feature <name>": { help: "the feature's name; by default, from the brief" }, ...ASSIGNMENT },
  },
  research: { args: ["<feature>"], summary: "Queue the task that researches a feature", flags: PLANNING },
  plan: { args: ["<feature>"], summary: "Queue the task that splits a feature into tasks", flags: PLANNING },
  "tools list": { summary: "List the tools that the project supports", isDefault: true },
  "tools status": {
    summary: "List the tools, and with --detect say whether each is installed",
    flags: { "--detect": { help: "look for each program on PATH; none is started" } },
  },
  "tools configure": {
    summary: "Choose this checkout's tools",
    flags: {
      "--enable <tool>": { help: "use this tool in this checkout", repeats: true },
      "--disable <tool>": { help: "stop using this tool", repeats: true },
      "--default-tool <tool>": { help: "the default for all work" },
      "--research-tool <tool>": { help: "the default for research" },
      "--planning-tool <tool>": { help: "the default for planning" },
      "--implementation-tool <tool>": { help: "the default for implementation" },
      "--review-tool <tool>": { help: "the default for review" },
      "--profile <tool=profile>": { help: "use only the named profiles of that tool", repeats: true },
      "--reset": { help: "forget every earlier choice" },
    },
  },
  "route explain": {
    args: ["<task>"],
    summary: "Show which tool should do a task and which should review it, and why the others should not",
  },
  "route apply": {
    args: ["<task>"],
    summary: "Write the chosen tools into the contract, where it names none or says pending",
    flags: {
      "--replace": { help: "also replace the tools that the contract names" },
      "--reconciliation <text>": { help: "with --replace, why you replace them; the contract records it" },
    },
  },
  impact: {
    args: ["<file|symbol|task>"],
    summary: "Show the code that depends on a file, a symbol or a task's files, and the tests that reach it",
  },
  next: {
    summary: "List the queued tasks in waves that can run side by side",
    flags: { "--feature <name>": { help: "only tasks of this feature" } },
  },
  dispatch: { args: ["<task>"], summary: "Start a task, and write the executor's prompt", flags: HANDOFF },
  review: {
    args: ["<task>"],
    summary: "Write the reviewer's prompt",
    flags: { "--plan": { help: "ask for an audit of the contract, before any work is done" }, ...HANDOFF },
  },
  run: {
    args: ["[task]"],
    summary: "Have agents do and review a task until it is done, or until a person is needed",
    flags: {
      "--feature <name>": { help: "run every task of this feature" },
      "--budget <minutes>": { help: "stop after this many minutes" },
      ...BASE,
    },
  },
  takeover: { summary: "Show where the work stands, what to read and what to do next" },
  "usage show": {
    args: ["[task]"],
    summary: "Count tokens from the agent tools' local logs",
    isDefault: true,
    flags: { "--here": { help: "count only the sessions in this repository" } },
  },
  "usage build": { summary: "Save this repository's totals on this machine, for `docs serve` to show" },
} as const satisfies CommandTable;

export type Call<Name extends keyof typeof TABLE> = Invocation<(typeof TABLE)[Name]>;

export const AGENT_COMMANDS = withHandlers(TABLE, {
  "feature new": async () => (await import("./planning.js")).runFeatureNew,
  research: async () => (await import("./planning.js")).runResearch,
  plan: async () => (await import("./planning.js")).runPlan,
  "tools list": async () => (await import("./tools.js")).runToolsList,
  "tools status": async () => (await import("./tools.js")).runToolsStatus,
  "tools configure": async () => (await import("./tools.js")).runToolsConfigure,
  "route explain": async () => (await import("./route.js")).runRouteExplain,
  "route apply": async () => (await import("./route.js")).runRouteApply,
  impact: async () => (await import("./impact.js")).runImpact,
  next: async () => (await import("./board.js")).runNext,
  dispatch: async () => (await import("./dispatch.js")).runDispatch,
  review: async () => (await import("./dispatch.js")).runReview,
  run: async () => (await import("./run.js")).runUntilDone,
  takeover: async () => (await import("./board.js")).runTakeover,
  "usage show": async () => (await import("./usage.js")).runUsageShow,
  "usage build": async () => (await import("./usage.js")).runUsageBuild,
});
