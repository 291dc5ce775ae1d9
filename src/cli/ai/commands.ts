// The companion's commands.
import { FAILURE_CLASSES } from "../../model/schemas/routing.js";
import type { CommandSpec } from "../command.js";
import { AGENT_COMMANDS } from "./agent-commands.js";
import { DOCUMENT_COMMANDS } from "./document-commands.js";
import { ASSIGNMENT, BASE, DRY_RUN, LABEL, REASON, RISK, repeated } from "./flags.js";
import { SETUP_COMMANDS } from "./setup-commands.js";

const TERMS = [
  RISK,
  repeated("--target <pattern>", "what the task may change"),
  repeated("--forbid <pattern>", "what it must not change"),
  repeated("--accept <criterion>", "an acceptance criterion"),
  repeated("--command <command>", "a command that must pass"),
  repeated("--depends-on <task>", "a task that must finish first"),
];
const RECEIPT = [
  { flags: "--tool <name>", help: "the agent tool, as the configuration names it" },
  { flags: "--summary <text>", help: "the outcome" },
  { flags: "--model <name>", help: "the model" },
  { flags: "--session <id>", help: "the session; by default from the tool's environment" },
  repeated("--finding <text>", "a finding; name PATH:LINE in it to pin it to the diff"),
  repeated("--risk <text>", "a risk that remains"),
  repeated("--note <text>", "a note"),
  repeated("--knowledge <text>", "a lesson for `ai learn`"),
  BASE,
];
const APPROVAL = [
  { flags: "--key <file>", help: "the SSH key to sign with" },
  { flags: "--waive-independence", help: "accept a reviewer of an executor's model family, or of none known" },
];

export const AI_GROUPS = {
  task: "Create, show and move a task",
  evidence: "Add evidence to a task, or remove it",
  blueprint: "Write a review spec, and build it into one HTML file",
  skills: "Install skills and packs",
  ext: "List the extensions, and run their commands",
  hook: "What an agent tool calls around an edit; it reads the tool's JSON on standard input",
  "cargo-cache": "Look at Cargo's target folder, or clean it",
  feature: "Begin a feature from a brief",
  tools: "Show and choose the agent tools",
  route: "Choose a task's executor and reviewer by its shape",
  usage: "Count what the agents have used",
  audit: "Check the event logs",
};

export const AI_COMMANDS: readonly CommandSpec[] = [
  ...SETUP_COMMANDS,
  {
    usage: "tasks",
    summary: "List tasks",
    options: [
      {
        flags: "--state <state>",
        help: "only this state",
        choices: ["queue", "active", "done", "archive", "cancelled"],
      },
      { flags: "--feature <name>", help: "only this feature" },
      RISK,
    ],
    load: () => import("./tasks.js"),
  },
  {
    usage: "task show <task>",
    summary: "Show a task's contract and records",
    isDefault: true,
    load: () => import("./task-show.js"),
  },
  {
    usage: "task new <title>",
    summary: "Queue a task; its risk is medium unless you say otherwise",
    options: [
      { flags: "--id <id>", help: "by default, the next number and the title" },
      ...TERMS,
      { flags: "--feature <name>", help: "the feature that it belongs to" },
      { flags: "--purpose <text>", help: "why it is wanted" },
      { flags: "--read-only", help: "it may change no product file" },
      ...ASSIGNMENT,
    ],
    load: () => import("./task-new.js"),
  },
  {
    usage: "task start <task>",
    summary: "queue → active: pin the contract and the base",
    options: [{ flags: "--worktree", help: "move it to a checkout and branch of its own" }, BASE],
    load: () => import("./task-start.js"),
  },
  {
    usage: "task amend <task>",
    summary: "Log a change to the contract, made by hand or by these flags",
    options: [{ ...REASON, required: true }, ...TERMS, BASE],
    load: () => import("./task-amend.js"),
  },
  {
    usage: "task retry <task>",
    summary: "Begin a new attempt, and keep the old one as history",
    options: [REASON, BASE],
    load: () => import("./task-retry.js"),
  },
  {
    usage: "task done <task>",
    summary: "active → done, through the gate",
    options: [BASE],
    load: () => import("./task-done.js"),
  },
  {
    usage: "task reopen <task>",
    summary: "done, archived or cancelled → active",
    options: [REASON, BASE],
    load: () => import("./task-reopen.js"),
  },
  {
    usage: "task cancel <task>",
    summary: "Drop a task; its records go to the archive",
    options: [REASON, BASE],
    load: () => import("./task-cancel.js"),
  },
  {
    usage: "verify <task>",
    summary: "Check the scope, then run and record the required commands",
    options: [{ flags: "--run", help: "run them (the default)" }, { flags: "--plan", help: "run nothing" }, BASE],
    load: () => import("./verify.js"),
  },
  {
    usage: "exec <task> <argv...>",
    summary: "Run and record an extra command, given after --",
    options: [LABEL, BASE],
    load: () => import("./exec.js"),
  },
  {
    usage: "evidence add <task> <file>",
    summary: "Record a file's hash: a file of the project by reference, any other as a copy",
    options: [
      { flags: "--claim <text>", help: "what it shows", required: true },
      repeated("--accept <number>", "the criterion that it speaks to"),
      { flags: "--alt <text>", help: "a picture in words" },
      {
        flags: "--kind <kind>",
        help: "by default, a result",
        choices: ["generated-result", "expected-reference", "golden", "comparison-diff"],
      },
      { flags: "--id <id>", help: "by default, from the file's name; a reference's own id renews it" },
      { flags: "--copy", help: "keep a copy, even of a file of the project" },
      { flags: "--command <text>", help: "how it was made" },
      BASE,
    ],
    load: () => import("./evidence-add.js"),
  },
  {
    usage: "evidence remove <task> <id>",
    summary: "Remove an item and its copy, and log why",
    options: [{ ...REASON, required: true }, BASE],
    load: () => import("./evidence-remove.js"),
  },
  {
    usage: "submit <task>",
    summary: "Write the executor's receipt",
    options: [
      {
        flags: "--blocked <class>",
        help: "the work could not be finished",
        choices: FAILURE_CLASSES,
      },
      ...RECEIPT,
    ],
    load: () => import("./submit.js"),
  },
  {
    usage: "qa <task>",
    summary: "Write the reviewer's receipt, or with no decision a template for one",
    options: [
      { flags: "--decision <decision>", help: "the verdict", choices: ["accept", "revise", "reject"] },
      { flags: "--plan", help: "the verdict is on the contract, before any work" },
      repeated("--blocking <text>", "a finding that must be mended"),
      ...RECEIPT,
    ],
    load: () => import("./qa.js"),
  },
  {
    usage: "closeout <task>",
    summary: "Give every finding a disposition",
    options: [
      repeated("--resolve <item=why>", "it is mended"),
      repeated("--accept-risk <item=why>", "it stays, and its owner accepts that"),
      repeated("--defer <item=why>", "its owner keeps it for later"),
      repeated("--transfer <item=why>", "it moves to the task named by --to"),
      repeated("--supersede <item=why>", "the finding named by --by replaces it"),
      { flags: "--owner <name>", help: "by default, git's user" },
      { flags: "--to <task>", help: "see --transfer" },
      { flags: "--by <item>", help: "see --supersede" },
      BASE,
    ],
    load: () => import("./closeout.js"),
  },
  {
    usage: "approve <task>",
    summary: "Approve as a person: signed, or at a terminal",
    options: [...APPROVAL, BASE],
    load: () => import("./approve.js"),
  },
  {
    usage: "merge [task]",
    summary: "The gate, for a task or the whole branch; it merges nothing",
    options: [
      BASE,
      { flags: "--run", help: "run the commands now, in place of the recorded runs" },
      { flags: "--approved", help: "approve the task first, as `ai approve` does" },
      ...APPROVAL,
    ],
    load: () => import("./merge.js"),
  },
  {
    usage: "learn <task>",
    summary: "Add a task's captured knowledge to memory, once",
    load: () => import("./learn.js"),
  },
  {
    usage: "archive <feature>",
    summary: "done → archive, for a feature's tasks or one task",
    options: [DRY_RUN],
    load: () => import("./archive.js"),
  },
  ...AGENT_COMMANDS,
  ...DOCUMENT_COMMANDS,
  { usage: "log [task]", summary: "Show the events of one task, or of all", load: () => import("./log.js") },
  {
    usage: "audit verify [task]",
    summary: "Walk the hash chains, and name the first bad event",
    load: () => import("./audit-verify.js"),
  },
];
