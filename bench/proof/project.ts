// A library with a starter plane, and a task under way that fixes one of its modules.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Proof } from "../../src/model/proof.js";
import { runAi } from "../commands.js";
import { writeFiles } from "../files.js";
import { commitAll, initRepository } from "../git.js";
import { installPackages } from "./install.js";
import { libraryFiles, moduleFile, RUNNERS, type Runner, testFile } from "./sources.js";

export const FIX_TASK = "empty-order";

export interface Project {
  readonly runner: Runner;
  /** Each has a test file. */
  readonly modules: number;
  /** Whether the fix comes with a test, which fails without it. */
  readonly testsFix: boolean;
}

export function makeProject(root: string, { runner, modules, testsFix }: Project): void {
  writeFiles(root, libraryFiles(runner, modules));
  installPackages(root, RUNNERS[runner].packages);
  const git = initRepository(root);
  runAi({ root }, "init");
  commitAll(git, "Add the library");

  git("switch", "--quiet", "--create", FIX_TASK);
  const terms = ["--target", "src/**", "--target", "test/**", "--command", "npm test"];
  runAi({ root }, "task", "new", "Charge nothing for an empty order", "--id", FIX_TASK, ...terms);
  runAi({ root }, "task", "start", FIX_TASK);
  writeFiles(root, [moduleFile(0, { isFixed: true }), testFile(runner, 0, { testsFix })]);
  commitAll(git, "Charge nothing for an empty order");
}

/** A run that gives up early would look fast, so the last one must have come to the known answer. */
export function checkProof(root: string, { testsFix }: Project): void {
  const log = readFileSync(join(root, ".ai/tasks/active", FIX_TASK, "events.jsonl"), "utf8");
  const proof: Proof | undefined = JSON.parse(log.trim().split("\n").at(-1) ?? "").tests;
  const isRight = testsFix
    ? proof?.experiment === "ran" && proof.failWithoutChange.length === 1
    : proof?.experiment === "not-needed";
  if (!isRight || !proof?.passed) throw new Error(`The run did not give the known answer: ${JSON.stringify(proof)}`);
}
