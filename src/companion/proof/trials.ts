// Runs the test commands on one tree of the experiment after another, in the copy.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RepoPath } from "../../model/paths.js";
import type { RunnerCall } from "../../model/runner-request.js";
import { count, shorten } from "../../model/wording.js";
import { packagesAround } from "../../validate/code/affected.js";
import { isSource, namesFile } from "../../validate/file-roles.js";
import type { RunObserver } from "../run/run-commands.js";
import type { Copy } from "./copy.js";
import { copyEnvironment, movedToCopy } from "./copy-environment.js";
import type { Tree } from "./experiment.js";
import { wasBuilt } from "./ignored-files.js";
import { type Lab, runTests, type TestRun } from "./run-tests.js";
import { type Replacement, replacementsFor, type Sides } from "./sides.js";
import { type CommandResult, type Trial, trialOf } from "./trial.js";

/** A command of the ordinary run. */
export interface Ordinary extends TestRun {
  /** Whether it runs tests, and is not a linter or a build. */
  readonly isTest: boolean;
  readonly startedAt: number;
  readonly endedAt: number;
  readonly inCopy: boolean;
}

export interface Bench {
  readonly lab: Lab;
  readonly copy: Copy;
  readonly sides: Sides;
  readonly ordinary: readonly Ordinary[];
  readonly isTestSide: (path: RepoPath) => boolean;
  readonly observer: RunObserver;
}

/** For each command that can be told which files to run, those files. Any other command runs whole. */
export type Selection = ReadonlyMap<string, readonly string[]>;

/** It is a syntax error in every language that `isSource` knows. */
const SPOILED = { text: "<?php )]} casefile spoiled this file in its own copy, to see whether the tests load it\n" };
/** The target's code may loop for ever where the branch's does not. */
const TIMES_THE_ORDINARY_RUN = 10;
const LEAST_SECONDS = 120;
const LAST_LINE_CHARACTERS = 200;

const TREE_WORDS = {
  old: { old: "the target's tests on its own code", new: "the branch's tests on the target's code" },
  new: { old: "the target's tests on the branch's code", new: "the branch's tests on its own code, as a control" },
  spoiled: {
    old: "the target's tests on spoiled sources, as a control",
    new: "the tests on spoiled sources, as a control",
  },
};

export function resultOf({ ran, results }: TestRun): CommandResult {
  const lastLine = shorten(ran.tail.trim().split("\n").at(-1) ?? "", LAST_LINE_CHARACTERS);
  return { command: ran.command, passed: ran.exit === 0, results, lastLine };
}

/** Every source of the packages whose code the branch changes. */
function sourcesToSpoil({ lab: { branch }, sides, isTestSide }: Bench): RepoPath[] {
  const homeOf = (path: string): string => packagesAround(branch.packages, path)[0]?.folder ?? "";
  const homes = new Set(sides.code.filter(({ path }) => isSource(path)).map(({ path }) => homeOf(path)));
  const isSetting = (path: string): boolean => /[.](?:config|setup|workspace)[.]|(?:^|\/)conftest\.py$/.test(path);
  const sources = [...branch.tree.keys()].filter((path) => isSource(path) && !isTestSide(path) && !isSetting(path));
  return sources.filter((path) => homes.has(homeOf(path)));
}

function replacementsIn(bench: Bench, tree: Tree): Map<RepoPath, Replacement> {
  if (tree.code !== "spoiled") return replacementsFor(bench.sides, tree);
  const spoiled = sourcesToSpoil(bench).map((path) => [path, SPOILED] as const);
  return new Map([...spoiled, ...replacementsFor(bench.sides, { code: "new", tests: tree.tests })]);
}

/** What the ordinary run built is left out of the copy, and the commands that built it run again there. */
function findBuilds({ copy, ordinary }: Bench) {
  const built = ordinary.map((one) => {
    const where = (file: string): string => (one.inCopy ? copy.placeOf(file) : file);
    return { one, extras: copy.extras.filter(({ files }) => wasBuilt(files.map(where), one.startedAt, one.endedAt)) };
  });
  const builders = new Set(built.filter(({ extras }) => extras.length > 0).map(({ one }) => one));
  return { builders, outputs: built.flatMap(({ extras }) => extras) };
}

export function openTrials(bench: Bench): (tree: Tree, selection?: Selection) => Promise<Trial> {
  const { lab, copy, sides, ordinary, observer } = bench;
  const { builders, outputs } = findBuilds(bench);
  const changed = sides.code.map(({ path }) => path);
  const env = copyEnvironment(copy, lab.branch, changed, lab.runners);
  const addedTests = sides.tests.filter(({ before }) => !before).map(({ path }) => path);

  function start({ ran }: Ordinary, files?: readonly string[], call?: RunnerCall): Promise<TestRun> {
    const allowed = Math.max(LEAST_SECONDS, (TIMES_THE_ORDINARY_RUN * ran.milliseconds) / 1000);
    const timeoutSeconds = Math.min(allowed, lab.branch.policy.timeoutSeconds);
    const options = { root: copy.root, top: copy.top, inCopy: true, timeoutSeconds, files, onOutput: () => undefined };
    if (!call) return runTests(lab, ran.command, { ...options, env });
    const moved = { ...call, argv: call.argv.map(movedWord), cwd: copy.placeOf(call.cwd) };
    const ownEnv = { ...env, ...movedToCopy(call.env, copy), PYTHONPATH: env.PYTHONPATH };
    return runTests(lab, ran.command, { ...options, env: ownEnv, call: moved });
  }
  const movedWord = (word: string): string => (word.startsWith(copy.checkout) ? copy.placeOf(word) : word);

  /** Where it is known how the runners were started, and nothing is built, they start again by themselves. */
  async function runSelected(one: Ordinary, files: readonly string[]): Promise<CommandResult> {
    const isOnlyCalls = one.calls.length > 0 && one.calls.length === one.runners.length && !builders.has(one);
    if (!isOnlyCalls) return resultOf(await start(one, files));
    const results: CommandResult[] = [];
    for (const call of one.calls) {
      const hasFile = files.some((file) => join(copy.root, file).startsWith(join(copy.placeOf(call.cwd), "/")));
      if (hasFile) results.push(resultOf(await start(one, files, call)));
    }
    const failed = results.find(({ passed }) => !passed);
    const all = results.every((result) => result.results)
      ? results.flatMap((result) => result.results ?? [])
      : undefined;
    return { command: one.ran.command, passed: !failed, results: all, lastLine: failed?.lastLine };
  }

  return async (tree, selection) => {
    copy.show(replacementsIn(bench, tree), outputs);
    const present = (files: readonly string[]): string[] => files.filter((file) => existsSync(join(copy.root, file)));
    const steps = ordinary.map((one) => {
      const chosen = selection?.get(one.ran.command);
      return { one, files: chosen && present(chosen) };
    });
    const namesNewTest = ({ ran }: Ordinary): boolean =>
      tree.tests === "old" && addedTests.some((path) => namesFile(ran.command, path));
    const tests = steps.filter(({ one, files }) => one.isTest && files?.length !== 0 && (files || !namesNewTest(one)));
    if (tests.length === 0) return trialOf([]);
    const isNarrow = tests.every(({ files }) => files);
    const amount = isNarrow ? ` (${count(tests.flatMap(({ files }) => files ?? []).length, "file")})` : "";
    observer.onTrial(`${TREE_WORDS[tree.code][tree.tests]}${amount}`);

    const results: CommandResult[] = [];
    let failedBuild = false;
    for (const step of steps) {
      const { one, files } = step;
      if (tests.includes(step)) {
        const result = files ? await runSelected(one, files) : resultOf(await start(one));
        const isSilent = !result.passed && !result.results;
        results.push({ ...result, failedToBuild: failedBuild || (isSilent && builders.has(one)) });
      } else if (builders.has(one) && !resultOf(await start(one, files)).passed) failedBuild = true;
    }
    return trialOf(results);
  };
}
