// The `ai` command: the tables of its folders, in the order of the help.
import { AGENT_COMMANDS } from "./ai/agents/commands.js";
import { DOCUMENT_COMMANDS } from "./ai/documents/commands.js";
import { EVENT_COMMANDS } from "./ai/events/commands.js";
import { SETUP_COMMANDS } from "./ai/setup/commands.js";
import { TASK_COMMANDS } from "./ai/tasks/commands.js";
import { DOCS_COMMANDS, DOCS_SUMMARY } from "./docs/commands.js";
import { runProgram } from "./program.js";

const GROUPS = {
  task: "Create, show and move a task",
  evidence: "Add evidence to a task, or remove it",
  blueprint: "Write a review spec, and build it into one HTML file",
  skills: "List, add and remove skills and packs",
  ext: "List the extensions, and run their commands",
  hook: "For agent tools, which call it before and after an edit with JSON on standard input",
  "cargo-cache": "Look at Cargo's target folder, or clean it",
  feature: "Begin a feature from a brief",
  tools: "Show and choose the agent tools",
  route: "Choose a task's executor and reviewer by the kind of work that it is",
  usage: "Count the tokens that the agents have used",
  audit: "Check the event logs",
  docs: DOCS_SUMMARY,
};

export const run = (): Promise<void> =>
  runProgram("ai", {
    summary: "Move tasks through their gates. It never commits, merges, pushes or discards for you.",
    groups: GROUPS,
    commands: [
      ...SETUP_COMMANDS,
      ...TASK_COMMANDS,
      ...AGENT_COMMANDS,
      ...DOCUMENT_COMMANDS,
      ...EVENT_COMMANDS,
      ...DOCS_COMMANDS.map((command) => ({ ...command, name: `docs ${command.name}` })),
    ],
  });
