// The companion's commands for documents.
import { PRESETS } from "../../companion/blueprint/schema.js";
import type { CommandSpec } from "../command.js";
import { BASE, DRY_RUN } from "./flags.js";

const ADOPT = {
  summary: "List the documents that have no envelope",
  options: [{ flags: "--write-baseline", help: "freeze them as they are" }],
  load: () => import("./adopt.js"),
};

export const DOCUMENT_COMMANDS: readonly CommandSpec[] = [
  {
    usage: "new <type> <title...>",
    summary: "Write a document from its type's template",
    options: [
      { flags: "--dir <folder>", help: "by default, beside the others of its type" },
      { flags: "--id <id>", help: "by default, from the type and the title" },
      { flags: "--product", help: "with the thirteen fields of the product envelope" },
    ],
    load: () => import("./new.js"),
  },
  {
    usage: "mv <old> <new>",
    summary: "Rename a file, folder or id, and mend every link and relation to it",
    options: [DRY_RUN, { flags: "--id", help: "the new name is an id, even if the old one is a path" }],
    load: () => import("./mv.js"),
  },
  { usage: "adopt", ...ADOPT },
  { usage: "docs adopt", ...ADOPT },
  {
    usage: "blueprint init [title]",
    summary: "Write a spec in docs/blueprints/; it never overwrites",
    options: [
      { flags: "--from-task <task>", help: "fill in what this task's records say" },
      { flags: "--preset <name>", help: "the sections; by default fullstack", choices: PRESETS },
      BASE,
    ],
    load: () => import("./blueprint-init.js"),
  },
  {
    usage: "blueprint build <spec>",
    summary: "Build a spec into one self-contained HTML file",
    options: [{ flags: "--out <file>", help: "by default, in .ai/_reports/; - is standard output" }],
    load: () => import("./blueprint-build.js"),
  },
];
