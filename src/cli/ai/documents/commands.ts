// The commands that write and move documents, and the handler of each.
import { DEFAULT_PRESET, PRESETS } from "../../../companion/blueprint/schema.js";
import { type CommandSpec, type CommandTable, type Invocation, withHandlers } from "../../command.js";
import { BASE, DRY_RUN } from "../flags.js";

const ADOPT = {
  summary: "List the documents that lack the frontmatter of a product document: id, type, status and the rest",
  flags: {
    "--write-baseline": {
      help: "record their hashes in .ai/project/, so that each needs the fields only once it changes",
    },
  },
} as const satisfies CommandSpec;

const TABLE = {
  new: {
    args: ["<type>", "<title...>"],
    summary: "Write a document from its type's template",
    flags: {
      "--dir <folder>": { help: "where to write it; by default, beside the others of its type" },
      "--id <id>": { help: "the document's id; by default, from the type and the title" },
      "--product": { help: "add the thirteen frontmatter fields of a product document" },
    },
  },
  mv: {
    args: ["<old>", "<new>"],
    summary: "Rename a file, folder or id, and update every link and relation to it",
    flags: { ...DRY_RUN, "--id": { help: "change the document's id to the new name, even if the old name is a path" } },
  },
  adopt: ADOPT,
  "docs adopt": ADOPT,
  "blueprint init": {
    args: ["[title]"],
    summary: "Write a spec in docs/blueprints/; it never overwrites a file",
    flags: {
      "--from-task <task>": { help: "fill in what this task's records say" },
      "--preset <name>": { help: "which sections the spec has", choices: PRESETS, default: DEFAULT_PRESET },
      ...BASE,
    },
  },
  "blueprint build": {
    args: ["<spec>"],
    summary: "Build a spec into one self-contained HTML file",
    flags: { "--out <file>": { help: "where to write it, or - for standard output; by default in .ai/_reports/" } },
  },
} as const satisfies CommandTable;

export type Call<Name extends keyof typeof TABLE> = Invocation<(typeof TABLE)[Name]>;

export const DOCUMENT_COMMANDS = withHandlers(TABLE, {
  new: async () => (await import("./new.js")).runNew,
  mv: async () => (await import("./mv.js")).runMv,
  adopt: async () => (await import("./adopt.js")).runAdopt,
  "docs adopt": async () => (await import("./adopt.js")).runAdopt,
  "blueprint init": async () => (await import("./blueprint.js")).runBlueprintInit,
  "blueprint build": async () => (await import("./blueprint.js")).runBlueprintBuild,
});
