// The commands of `docs`, and the handler of each.
import { REPORT_FORMATS } from "../../model/report-stamp.js";
import { type CommandTable, type FlagTable, type Invocation, withHandlers } from "../command.js";

export const DOCS_SUMMARY = "Build a documentation site and task reports. It changes no source file.";

const NO_CACHE = { "--no-cache": { help: "neither read nor write the cache" } } as const satisfies FlagTable;

const BUILD_FLAGS = {
  "--out <dir>": { help: "where to write the site; by default .ai/_site, or _site if there is no .ai/" },
  "--public": { help: "publish only the documents marked visibility: public, and what docs.public names" },
  ...NO_CACHE,
} as const satisfies FlagTable;

const TABLE = {
  build: { summary: "Build the site", flags: BUILD_FLAGS },
  sync: { summary: "The same as build", flags: BUILD_FLAGS },
  export: {
    args: ["[task]"],
    summary: "Write the report of a task, a feature or the branch, as one file",
    flags: {
      "--out <file>": { help: "where to write it, or - for standard output; by default under .ai/_reports/" },
      "--format <format>": {
        help: "md suits a merge request comment; by default the ending of --out decides, else html",
        choices: REPORT_FORMATS,
      },
      "--base <ref>": {
        help: "the branch that the work will merge into; with no task, export every task on this branch",
      },
      "--feature <name>": { help: "export a feature's tasks" },
      "--check <file>": { help: "say whether a report still matches the repository; exits 3 if not" },
    },
  },
  lint: {
    args: ["[paths...]"],
    summary: "Check documents and tasks, and exit 1 on an error; with paths, report only on those",
    flags: {
      "--format <format>": {
        help: "how to print the findings",
        choices: ["text", "json", "github", "gitlab", "sarif"],
        default: "text",
      },
      "--since <ref>": { help: "report only the findings that are new since this branch left REF" },
      "--strict": { help: "exit 1 on a warning too" },
      "--explain <code>": { help: "say what a rule means" },
      ...NO_CACHE,
    },
  },
  serve: {
    summary: "Serve the site on 127.0.0.1, and rebuild it on every change",
    flags: {
      "--port <number>": { help: "the port to listen on; by default a free one, the same each time if it can be" },
      "--open": { help: "open the site in the browser" },
      "--public": { help: "serve only what docs build --public would publish" },
      ...NO_CACHE,
    },
  },
  search: {
    args: ["<query...>"],
    summary: "Search as the site does; add type:T or status:S to filter",
    flags: { "--limit <number>": { help: "how many results to show", default: "10" }, ...NO_CACHE },
  },
  stats: {
    summary: "Count documents and tasks, and list broken or outdated links and documents with no links or no owner",
    flags: NO_CACHE,
  },
  graph: {
    args: ["[id]"],
    summary: "Draw the documents or the tasks as SVG; with an id, only what is around it",
    flags: {
      "--domain <name>": { help: "draw only this domain's documents" },
      "--tasks": { help: "draw the tasks and their dependencies" },
      "--all": { help: "also draw unconnected documents, or archived and cancelled tasks" },
      "--out <file>": { help: "where to write it; by default under .ai/_reports/, or here if there is no .ai/" },
      "--stdout": { help: "print the SVG, and write no file" },
      ...NO_CACHE,
    },
  },
  schema: {
    args: ["<name>"],
    summary: "Print a JSON Schema for editors: config, contract, frontmatter, receipt, evidence or closeout",
  },
} as const satisfies CommandTable;

export type Call<Name extends keyof typeof TABLE> = Invocation<(typeof TABLE)[Name]>;

export const DOCS_COMMANDS = withHandlers(TABLE, {
  build: async () => (await import("./build.js")).runBuild,
  sync: async () => (await import("./build.js")).runBuild,
  export: async () => (await import("./export.js")).runExport,
  lint: async () => (await import("./lint.js")).runLint,
  serve: async () => (await import("./serve.js")).runServe,
  search: async () => (await import("./search.js")).runSearch,
  stats: async () => (await import("./stats.js")).runStats,
  graph: async () => (await import("./graph.js")).runGraph,
  schema: async () => (await import("./schema.js")).runSchemaCommand,
});
