// The reader's long commands, beside their peers.
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Case, Run } from "../case.js";
import { CHECKOUT, type Command, docs } from "../commands.js";
import { remove } from "../files.js";
import { checkHugoPages, hugoOutput, writeHugoSite } from "../hugo-site.js";
import { install } from "../install.js";
import { firstSearch, graphDrag, pageLoad, serveReload } from "../live.js";
import { HUGO, LYCHEE, pagefind } from "../peer.js";
import type { Workspace } from "../workspace.js";

const warm = (space: Workspace, run: Run): void => run(docs(space, "build"));

export const PEER_BUILD: Case = {
  name: "hugo+pagefind",
  on: "any",
  prepare(space) {
    if (!existsSync(space.peer)) writeHugoSite(space);
    remove(hugoOutput(space));
  },
  commands: (space) => [
    [HUGO, "--source", space.peer, "--logLevel", "error"],
    [pagefind(), "--site", hugoOutput(space), "--silent"],
  ],
  check: checkHugoPages,
  output: hugoOutput,
};

const fileList = ({ report }: Workspace): string => `${report}.files`;

const PEER_LINT: Case = {
  name: "lychee",
  on: "corpus",
  prepare(space) {
    remove(space.report);
    writeFileSync(fileList(space), space.markdown.join("\n"));
  },
  commands: (space) => [
    [LYCHEE, "--offline", "--include-fragments", "--files-from", fileList(space), "--output", space.report],
  ],
  // It exits 2 for a broken link and for a wrong flag alike.
  exitCodes: [2],
  check({ report }) {
    if (!/Total/.test(readFileSync(report, "utf8"))) throw new Error("lychee counted no links.");
  },
};

export const COLD_BUILD: Case = {
  name: "build-cold",
  covers: "docs build",
  on: "any",
  prepare: ({ site, cache }) => remove(site, cache),
  commands: (space) => [docs(space, "build")],
  output: ({ site }) => site,
  baseline: PEER_BUILD.name,
};

export const COLD_LINT: Case = {
  name: "lint-cold",
  covers: "docs lint",
  on: "any",
  prepare: ({ cache }) => remove(cache),
  commands: (space) => [docs(space, "lint")],
  exitCodes: [1],
  baseline: PEER_LINT.name,
};

const freshCopy = ({ projects }: Workspace): string => join(projects, "just-installed");

const afterInstall = (name: string, cold: Case): Case => ({
  ...cold,
  name,
  within: (space) => ({ ...space, program: freshCopy(space) }),
  prepare(space, run) {
    install(CHECKOUT, freshCopy(space));
    cold.prepare?.(space, run);
  },
});

/** `write` gives the text that is added, around a word that the site does not hold yet. */
function afterEdit(name: string, write: (word: string) => string): Case {
  let word = "";
  return {
    ...COLD_BUILD,
    name,
    prepare(space, run) {
      warm(space, run);
      word = `edit${Date.now()}`;
      appendFileSync(space.edited, `\n${write(word)}\n`);
    },
    check({ site }) {
      const pages = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".html"));
      if (!pages.some((path) => readFileSync(join(site, path), "utf8").includes(word)))
        throw new Error("The edit did not reach the site.");
    },
  };
}

const query = (name: string, ...args: string[]): Case => ({
  name,
  covers: `docs ${name}`,
  on: "any",
  prepare: warm,
  commands: (space) => [docs(space, name, ...args)],
});

function renderWithLibrary({ root }: Workspace): Command[] {
  const script = "(await (await import(process.argv[1])).loadRepository(process.argv[2])).renderSite()";
  const library = pathToFileURL(join(CHECKOUT, "dist/index.js")).href;
  return [[process.execPath, "--input-type=module", "-e", script, library, root]];
}

export const BUILD_CASES: readonly Case[] = [
  PEER_BUILD,
  afterInstall("build-first-run", COLD_BUILD),
  COLD_BUILD,
  { ...COLD_BUILD, name: "build-unchanged", prepare: warm },
  afterEdit("build-edit", (word) => `A sentence with ${word}.`),
  afterEdit("build-new-heading", (word) => `## A heading with ${word}`),
];

export const LINT_CASES: readonly Case[] = [PEER_LINT, afterInstall("lint-first-run", COLD_LINT), COLD_LINT];

export const QUERY_CASES: readonly Case[] = [
  query("sync"),
  query("search", "the"),
  query("stats"),
  query("graph", "--stdout"),
  { name: "schema", covers: "docs schema", commands: (space) => [docs(space, "schema", "contract")] },
  { name: "library", on: "any", commands: renderWithLibrary, baseline: PEER_BUILD.name },
];

export const BROWSER_CASES: readonly Case[] = [
  { name: "serve-reload", covers: "docs serve", prepare: warm, time: serveReload },
  { name: "page-load", prepare: warm, time: pageLoad },
  { name: "first-search", prepare: warm, time: firstSearch },
  { name: "graph-drag", prepare: warm, time: graphDrag },
];
