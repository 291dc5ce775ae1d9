// What `ai verify --run` costs beyond `npm test`. These cases make their own projects, beside the generated plane.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LOCAL_FOLDER } from "../../src/model/paths.js";
import type { Case } from "../case.js";
import { ai } from "../commands.js";
import type { Workspace } from "../workspace.js";
import { checkProof, FIX_TASK, makeProject, type Project } from "./project.js";
import type { Runner } from "./sources.js";

const MODULES = 100;

function rootOf({ projects }: Workspace, { runner, testsFix }: Project): string {
  return join(projects, `${runner}-${testsFix ? "tested" : "untested"}`);
}

/** Every sample is a first run, with no results kept from the one before. */
function prepare(space: Workspace, project: Project): void {
  const root = rootOf(space, project);
  if (!existsSync(root)) makeProject(root, project);
  rmSync(join(root, LOCAL_FOLDER), { recursive: true, force: true });
}

function suiteAlone(project: Project): Case {
  return {
    name: project.runner,
    prepare: (space) => prepare(space, project),
    commands: (space) => [["npm", "--prefix", rootOf(space, project), "test"]],
  };
}

function verify(name: string, project: Project): Case {
  return {
    name,
    prepare: (space) => prepare(space, project),
    commands: (space) => [ai({ root: rootOf(space, project) }, "verify", FIX_TASK, "--run")],
    check: (space) => checkProof(rootOf(space, project), project),
    baseline: project.runner,
  };
}

export function proofCases(runner: Runner): Case[] {
  const tested = { runner, modules: MODULES, testsFix: true };
  const untested = { ...tested, testsFix: false };
  return [suiteAlone(tested), verify(`${runner}-proof`, tested), verify(`${runner}-same-tests`, untested)];
}
