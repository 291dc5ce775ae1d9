import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Impact, impactOfFiles, impactOfSymbol } from "../../companion/agents/impact.js";
import { judgeTask } from "../../gate/ask.js";
import type { CodeMap } from "../../model/code.js";
import { Failure } from "../../model/failure.js";
import type { RepoPath } from "../../model/paths.js";
import { count, listSome, suggest } from "../../model/wording.js";
import { openProject, type Project } from "../../project/project.js";
import { loadCode } from "../../reader/load.js";
import { findTaskFolder, listTaskFolders } from "../../repo/task-folders.js";
import { readScope } from "../../validate/scope.js";
import type { Invocation, Outcome } from "../command.js";
import { say, saySection } from "../terminal.js";
import { typedPath } from "./typed-path.js";

const MOST = 40;

/** A task stands for what it has changed, or before that for what it may change. */
async function filesOfTask(project: Project, code: CodeMap, typed: string): Promise<RepoPath[]> {
  const { verdict } = await judgeTask(project, findTaskFolder(listTaskFolders(project.folder), typed), undefined);
  const scope = readScope(verdict.contract);
  return verdict.changes.length > 0
    ? verdict.changes.map(({ path }) => path)
    : [...code.files.keys()].filter((path) => scope.permission(path) === "allowed");
}

async function impactOf(project: Project, code: CodeMap, directory: string, typed: string): Promise<Impact> {
  const paths = [...code.files.keys()];
  if (statSync(resolve(directory, typed), { throwIfNoEntry: false })) {
    const top = typedPath(project.folder, directory, typed);
    return impactOfFiles(code, [top, ...paths.filter((path) => !top || path.startsWith(`${top}/`))]);
  }
  const [, file, name = ""] = /^(?:(.+?)(?:::|[#:]))?([^:#]*)$/.exec(typed) ?? [];
  const within = file && typedPath(project.folder, directory, file);
  const all = [...code.files.values()].flatMap(({ path, symbols }) =>
    within && path !== within ? [] : symbols.map((one) => ({ path, symbol: one.name })),
  );
  const found = all.filter(({ symbol }) => symbol === name);
  const ids = listTaskFolders(project.folder).map(({ id }) => id);
  if (ids.includes(typed) || (!found[0] && ids.some((id) => id.startsWith(typed))))
    return impactOfFiles(code, await filesOfTask(project, code, typed));
  if (found[0] && found.length === 1) return impactOfSymbol(code, found[0]);
  if (found[0])
    throw new Failure(
      "usage",
      `${count(found.length, "file")} declare ${name}.`,
      `Name one: ${listSome(found.map(({ path }) => `${path}:${name}`))}`,
    );
  throw new Failure(
    "usage",
    `There is no file, symbol or task "${typed}".`,
    suggest(
      name,
      all.map(({ symbol }) => symbol),
      "Give a path, NAME, PATH:NAME or a task's id.",
    ),
  );
}

export default async function run({ directory, args: [typed = ""] }: Invocation<object>): Promise<Outcome> {
  const project = openProject(directory);
  const code = await loadCode(project);
  if (!code)
    throw new Failure(
      "usage",
      "There is no package here.",
      "The code map needs a package.json, pyproject.toml, Cargo.toml or go.mod.",
    );
  const impact = await impactOf(project, code, directory, typed);
  const skipped = [...code.files.values()].flatMap(({ path, fault }) => (fault ? path : []));
  return {
    data: { ...impact, skipped },
    print() {
      const { users, files, tests, packages } = impact;
      saySection(
        "Used by",
        users.map(({ path, symbol, isCall }) => `${path}${symbol && `:${symbol}`}${isCall ? " (calls it)" : ""}`),
        MOST,
      );
      saySection(
        `${count(files.length, "file depends", "files depend")} on it`,
        files.map(({ path, distance }) => `${path}${distance > 1 ? ` (${distance} steps away)` : ""}`),
        MOST,
      );
      saySection("Tests that reach it", tests, MOST);
      saySection("Packages", packages, MOST);
      if (tests.length === 0) say("No test was found to reach it.");
      if (skipped.length > 0) say(`Not indexed: ${listSome(skipped)}.`);
      say("This is advice from static imports and names. It changes no task's scope.");
    },
  };
}
